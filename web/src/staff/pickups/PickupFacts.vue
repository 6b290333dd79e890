<!-- The lines of a pickup's `FactList` that are more than text. -->
<script setup lang="ts">
import { formatPhone } from '../../admin/orders/orderWording';
import { describeRatings } from '../../shared/pickupWording';
import { formatMoment } from '../../shared/time';
import type { StaffPickup } from '../records';
import PhotoLinks from './PhotoLinks.vue';
import { isWaiting } from './pickups';
import { t } from './pickupWording';

defineProps<{ pickup: StaffPickup }>();
</script>

<template>
  <template v-if="pickup.collector">
    <dt>{{ t.collector }}</dt>
    <dd class="parts">
      <span v-if="pickup.collector.name || !pickup.collector.phone">{{ pickup.collector.name ?? t.unnamed }}</span>
      <a v-if="pickup.collector.phone" :href="`tel:${pickup.collector.phone}`">
        {{ formatPhone(pickup.collector.phone) }}
      </a>
      <span class="muted">{{ describeRatings(pickup.collector) }}</span>
    </dd>
  </template>
  <template v-else-if="isWaiting(pickup)">
    <dt>{{ t.collector }}</dt>
    <dd class="parts">
      <span>{{ t.nobodyYet }}</span>
      <span v-if="pickup.give_up_at" class="muted">
        {{ t.givesUp(formatMoment(pickup.give_up_at, pickup.shop.timezone)) }}
      </span>
    </dd>
  </template>
  <template v-if="pickup.photos.length > 0">
    <dt class="top">{{ t.photos }}</dt>
    <dd class="top"><PhotoLinks :photos="pickup.photos" /></dd>
  </template>
</template>

<style scoped>
.parts {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}

a {
  color: var(--green);
}

.top {
  align-self: start;
}
</style>
