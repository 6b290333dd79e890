<!-- Each thing in a purchase, how it reaches the buyer, and whether it has. -->
<script setup lang="ts">
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Tone } from '../../admin/ui/tone';
import { describeQuantity, fulfilmentName, isOwed, itemStateName } from '../../shared/salesWording';
import { formatMoment } from '../../shared/time';
import { dotted } from '../action';
import type { StaffPurchase } from '../records';
import { t } from './handoverWording';

type Item = StaffPurchase['items'][number];

/** `large` makes what is owed readable at arm's length. */
const { purchase } = defineProps<{ purchase: StaffPurchase; large?: boolean }>();

const toneOf = (item: Item): Tone => (isOwed(item) ? 'coming' : item.state === 'held' ? 'warning' : 'quiet');
const describeWay = ({ fulfilment, handed_over_at: when }: Item) =>
  dotted(fulfilmentName(fulfilment), when && t.handedOverAt(formatMoment(when, purchase.shop.timezone)));
</script>

<template>
  <ul>
    <li v-for="item in purchase.items" :key="item.stock_id">
      <p class="spread">
        <span class="name strong" :class="large && (isOwed(item) ? 'large' : 'muted')">{{
          describeQuantity(item)
        }}</span>
        <StatusTag :label="itemStateName(item)" :tone="toneOf(item)" />
      </p>
      <p class="muted small">{{ describeWay(item) }}</p>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  gap: 12px;
  margin: 0;
  padding: 0;
  list-style: none;
}

.name {
  overflow-wrap: anywhere;
}

.large {
  font-size: 20px;
}
</style>
