<script setup lang="ts">
import { t } from '../../admin/orders/orderWording';
import BillLines from '../../admin/ui/BillLines.vue';
import { formatMoney } from '../../shared/money';
import type { StaffOrder } from '../records';

const AMOUNTS = ['deposit', 'paid', 'frozen', 'refunding', 'refunded', 'due'] as const;

defineProps<{ order: StaffOrder }>();
</script>

<template>
  <BillLines :lines="order.lines" :total="order.total">
    <template v-for="name in AMOUNTS" :key="name">
      <p v-if="order[name]" class="spread" :class="name === 'due' ? 'due strong' : 'muted'">
        <span>{{ t[name] }}</span>
        <span class="figure">{{ formatMoney(order[name]) }}</span>
      </p>
    </template>
  </BillLines>
</template>

<style scoped>
.due {
  color: var(--amber);
}
</style>
