<script setup lang="ts">
import StatusTag from '../../admin/ui/StatusTag.vue';
import { formatMoney } from '../../shared/money';
import { formatPerKilogram, formatWeight } from '../../shared/pickupWording';
import { formatMoment } from '../../shared/time';
import type { StaffPickup } from '../records';
import PhotoLinks from './PhotoLinks.vue';
import { payoutStatus } from './pickups';
import { t } from './pickupWording';

const { pickup } = defineProps<{ pickup: StaffPickup }>();
const when = (instant: string) => formatMoment(instant, pickup.shop.timezone);
</script>

<template>
  <div class="slip">
    <div v-for="(item, index) in pickup.items" :key="index">
      <p class="spread">
        <span class="name">{{ item.name }}</span>
        <span class="figure">{{ formatMoney(item.amount) }}</span>
      </p>
      <p class="muted small">{{ formatWeight(item.grams) }} × {{ formatPerKilogram(item.price_per_kg) }}</p>
      <PhotoLinks v-if="item.photo" :photos="[item.photo]" />
    </div>
    <p class="spread strong">
      <span>{{ t.payout }}</span>
      <span class="figure total">{{ formatMoney(pickup.payout ?? 0) }}</span>
    </p>
    <p class="spread">
      <span class="muted small">{{ pickup.weighed_at && t.weighedAt(when(pickup.weighed_at)) }}</span>
      <StatusTag v-bind="payoutStatus(pickup)" />
    </p>
    <p v-if="pickup.confirm_by" class="muted small">{{ t.confirmsAt(when(pickup.confirm_by)) }}</p>
  </div>
</template>

<style scoped>
.slip {
  display: grid;
  gap: 10px;
}

.name {
  overflow-wrap: anywhere;
}

.total {
  font-size: 22px;
}
</style>
