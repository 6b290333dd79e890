<script setup lang="ts">
import { orderStatus } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../action';
import type { StaffPurchase } from '../records';
import { describeItems } from './purchases';

defineProps<{ purchases: StaffPurchase[] }>();
</script>

<template>
  <div v-for="{ id, items, state, kind, created_at, shop, total } in purchases" :key="id">
    <p class="spread">
      <RouterLink :to="`/orders/${id}`">{{ describeItems(items) }}</RouterLink>
      <StatusTag v-bind="orderStatus(state, kind)" />
    </p>
    <p class="muted small">{{ dotted(formatDateTime(created_at, shop.timezone), formatMoney(total)) }}</p>
  </div>
</template>

<style scoped>
a {
  color: var(--green);
}
</style>
