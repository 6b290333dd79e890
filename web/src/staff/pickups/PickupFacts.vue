<!-- The lines of a pickup's `FactList` that are more than text. -->
<script setup lang="ts">
import { computed } from 'vue';
import { byId } from '../../admin/lists';
import { formatPhone } from '../../admin/orders/orderWording';
import { describeRatings } from '../../shared/pickupWording';
import { formatMoment } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import type { StaffPickup } from '../records';
import { readCollectors } from './collectors';
import PhotoLinks from './PhotoLinks.vue';
import { isToDecide, isWaiting } from './pickups';
import { t } from './pickupWording';

const { pickup } = defineProps<{ pickup: StaffPickup }>();

// The order has the collector's number only while it is in their hands, but staff need it to decide on a weighing.
const lacksPhone = computed(() => isToDecide(pickup) && !pickup.collector?.phone);
const { data: roster } = useLoad(async () => (lacksPhone.value ? readCollectors() : []), [lacksPhone]);
const phone = computed(() => pickup.collector?.phone ?? byId(roster.value ?? [], pickup.collector?.id)?.phone);
</script>

<template>
  <template v-if="pickup.collector">
    <dt>{{ t.collector }}</dt>
    <dd class="parts">
      <span v-if="pickup.collector.name || !phone">{{ pickup.collector.name ?? t.unnamed }}</span>
      <a v-if="phone" :href="`tel:${phone}`">{{ formatPhone(phone) }}</a>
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
