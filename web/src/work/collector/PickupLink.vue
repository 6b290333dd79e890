<script setup lang="ts">
import { computed } from 'vue';
import { statusOf } from '../../guest/orders/status';
import { formatMoney } from '../../shared/money';
import { formatWeight } from '../../shared/pickupWording';
import { formatDateTime } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { describeRequest, type OwnPickup } from './pickupFacts';

const { pickup } = defineProps<{ pickup: OwnPickup }>();

/** The address is gone once the pickup is over. */
const title = computed(
  () => pickup.address ?? (joinNames([...new Set(pickup.items.map(({ name }) => name))]) || pickup.number),
);
const summary = computed(() => {
  const zone = pickup.shop.timezone;
  if (pickup.state === 'accepted') return describeRequest(pickup, zone);
  if (!pickup.weighed_at) return formatDateTime(pickup.created_at, zone);
  const grams = pickup.items.reduce((sum, item) => sum + item.grams, 0);
  return [formatDateTime(pickup.weighed_at, zone), formatWeight(grams), formatMoney(pickup.payout ?? 0)].join(' · ');
});
</script>

<template>
  <RouterLink class="card row" :to="`/collector/pickups/${pickup.id}`">
    <div class="grow">
      <h3>{{ title }}</h3>
      <p class="muted">{{ summary }}</p>
    </div>
    <span class="badge" :class="`tone-${statusOf(pickup).tone}`">{{ statusOf(pickup).text }}</span>
  </RouterLink>
</template>
