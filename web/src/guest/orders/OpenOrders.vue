<!-- Short cuts to the orders that the guest has something to do about. -->
<script setup lang="ts">
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { formatSpan, toMillis } from '../../shared/time';
import { hasVisit, isOpen, statusOf } from './status';
import { useOrderList } from './useOrderList';

const MOST_SHOWN = 2;

const { spaceId } = defineProps<{ spaceId?: string }>();

const { orders } = useOrderList();
const soonest = computed(() =>
  (orders.value ?? [])
    .filter((order) => isOpen(order) && (spaceId === undefined || order.space_id === spaceId))
    .sort((a, b) => toMillis(a.start) - toMillis(b.start))
    .slice(0, MOST_SHOWN),
);
</script>

<template>
  <RouterLink v-for="order in soonest" :key="order.id" class="card row" :to="`/orders/${order.id}`">
    <LineIcon :name="hasVisit(order) ? 'unlocked' : 'receipt'" :size="24" />
    <div class="grow">
      <strong>{{ order.space_name }} · {{ statusOf(order).text }}</strong>
      <p>{{ formatSpan(order.start, order.end, order.shop.timezone) }}</p>
    </div>
    <LineIcon name="forward" :size="16" />
  </RouterLink>
</template>

<style scoped>
a {
  gap: 14px;
  padding: 12px 16px;
  background: var(--green);
  color: var(--card);
}

p {
  font-size: 13px;
  opacity: 0.85;
}
</style>
