<script setup lang="ts">
import { computed } from 'vue';
import type { Loan } from '../../shared/orders';
import BookLine from '../books/BookLine.vue';
import { statusOf } from '../orders/status';
import { describeLoan } from './describeLoan';

const { loan } = defineProps<{ loan: Loan }>();

const status = computed(() => statusOf(loan));
</script>

<template>
  <RouterLink class="card row" :to="`/orders/${loan.id}`">
    <BookLine :book="loan" :note="describeLoan(loan)" />
    <span class="badge" :class="`tone-${status.tone}`">{{ status.text }}</span>
  </RouterLink>
</template>

<style scoped>
a {
  padding: 12px 16px;
}
</style>
