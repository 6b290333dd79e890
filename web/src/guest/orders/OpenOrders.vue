<!-- Short cuts to the orders that the guest has something to do about. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isPickup, isPurchase } from '../../shared/orders';
import { toMillis } from '../../shared/time';
import { hasVisit, isOpen, statusOf, timeOf, titleOf } from './status';
import { useOrderList } from './useOrderList';

const MOST_SHOWN = 2;

const { spaceId } = defineProps<{ spaceId?: string }>();

const t = defineMessages(
  { pay: '去支付', open: '去开门', collect: '去取货', confirm: '去确认', view: '查看' },
  { pay: 'Pay', open: 'Open door', collect: 'Collect', confirm: 'Confirm', view: 'View' },
);

const { orders } = useOrderList();
const soonest = computed(() =>
  (orders.value ?? [])
    .filter(isBooking)
    .filter((order) => isOpen(order) && (spaceId === undefined || order.space_id === spaceId))
    .sort((a, b) => toMillis(a.start) - toMillis(b.start))
    .slice(0, MOST_SHOWN),
);
const others = computed(() =>
  (orders.value ?? [])
    .filter((order) => spaceId === undefined && (isPurchase(order) || isPickup(order)) && isOpen(order))
    .slice(0, MOST_SHOWN),
);

function nextStep(order: Schemas['Order']): string {
  if (isPickup(order) && order.state !== 'pending_payment') return order.state === 'weighed' ? t.confirm : t.view;
  if (!isBooking(order)) return order.state === 'paid' ? t.collect : t.pay;
  if (order.state === 'pending_review') return t.view;
  return !hasVisit(order) ? t.pay : order.has_lock ? t.open : t.view;
}
</script>

<template>
  <RouterLink v-for="order in [...soonest, ...others]" :key="order.id" class="card row" :to="`/orders/${order.id}`">
    <div class="grow">
      <strong>{{ titleOf(order) }} · {{ statusOf(order).text }}</strong>
      <p>{{ timeOf(order) }}</p>
    </div>
    <span class="badge tone-good">{{ nextStep(order) }}</span>
  </RouterLink>
</template>

<style scoped>
a {
  gap: 14px;
  padding: 12px 16px;
  background: var(--green);
  color: var(--card);
}

.badge {
  padding: 6px 12px;
  font-size: 13px;
}

p {
  font-size: 13px;
  opacity: 0.85;
}
</style>
