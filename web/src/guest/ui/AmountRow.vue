<script setup lang="ts">
import { formatMoney } from '../../shared/money';

defineProps<{ label: string; amount: number; strong?: boolean }>();
</script>

<template>
  <div class="amount-row" :class="{ strong }">
    <dt>{{ label }}</dt>
    <dd class="figure">{{ formatMoney(amount) }}</dd>
    <dd v-if="$slots.default" class="detail muted"><slot /></dd>
  </div>
</template>

<style scoped>
.amount-row {
  display: grid;
  grid-template-columns: 1fr auto;
  column-gap: 12px;
  padding: 4px 0;
}

.detail {
  grid-column: 1 / -1;
}

.strong {
  font-weight: 700;
}

.strong:not(:first-child) {
  margin-top: 6px;
  padding-top: 10px;
  border-top: 1px dashed var(--line);
}
</style>
