<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { formatMoment } from '../../shared/time';
import { dotted, present } from '../../staff/action';
import ActionButtons from '../../staff/console/ActionButtons.vue';
import { statusOf } from '../../staff/orders/orderSummary';
import { assign } from '../../staff/pickups/assign';
import { collectorName } from '../../staff/pickups/collectors';
import { describeWindowOf } from '../../staff/pickups/pickups';
import { t as pickups } from '../../staff/pickups/pickupWording';
import type { StaffPickup } from '../../staff/records';
import { can } from '../session';
import StatusTag from '../ui/StatusTag.vue';
import { t } from './pickupsPageWording';

const { pickup, selected } = defineProps<{ pickup: StaffPickup; selected: boolean }>();
const row = useTemplateRef('row');

const when = computed(() => {
  const booked = describeWindowOf(pickup);
  return booked ? t.bookedFor(booked) : t.orderedAt(formatMoment(pickup.created_at, pickup.shop.timezone));
});
watch(
  () => selected,
  () => selected && row.value?.scrollIntoView({ block: 'nearest' }),
);
</script>

<template>
  <li ref="row" :class="{ selected }" :aria-label="pickup.address ?? undefined" :aria-current="selected">
    <p class="spread">
      <RouterLink :to="`/orders/${pickup.id}`" class="strong">{{ pickup.address }}</RouterLink>
      <StatusTag v-bind="statusOf(pickup)" />
    </p>
    <p class="muted small">{{ dotted(when, pickup.bulky && pickups.bulky) }}</p>
    <div class="spread">
      <span v-if="pickup.collector">{{ collectorName(pickup.collector) }}</span>
      <span v-else class="muted">{{ pickups.nobodyYet }}</span>
      <ActionButtons :actions="present([can('operate') && assign(pickup)])" />
    </div>
  </li>
</template>

<style scoped>
li {
  display: grid;
  gap: 4px;
  padding: 12px 22px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}

.selected {
  background: var(--paper);
  box-shadow: inset 3px 0 var(--green);
}
</style>
