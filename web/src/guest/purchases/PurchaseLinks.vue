<script setup lang="ts">
import LineIcon from '../../shared/LineIcon.vue';
import { formatMoney } from '../../shared/money';
import type { Purchase } from '../../shared/orders';
import { statusOf, timeOf, titleOf } from '../orders/status';

defineProps<{ purchases: Purchase[] }>();
</script>

<template>
  <RouterLink v-for="order in purchases" :key="order.id" class="row" :to="`/orders/${order.id}`">
    <div class="grow">
      <p>{{ titleOf(order) }}</p>
      <p class="muted">{{ timeOf(order) }} · {{ formatMoney(order.total) }}</p>
    </div>
    <span class="badge" :class="`tone-${statusOf(order).tone}`">{{ statusOf(order).text }}</span>
    <LineIcon class="muted" name="forward" :size="16" />
  </RouterLink>
</template>
