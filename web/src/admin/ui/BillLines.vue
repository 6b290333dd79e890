<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { describeLine } from '../../shared/quoteWording';

defineProps<{ lines: Schemas['Line'][]; total: number }>();

const t = defineMessages({ total: '合计' }, { total: 'Total' });
</script>

<template>
  <div class="bill">
    <p v-for="(line, index) in lines" :key="index" class="spread">
      <span>{{ describeLine(line) }}</span>
      <span class="figure">{{ formatMoney(line.amount) }}</span>
    </p>
    <p class="spread strong">
      <span>{{ t.total }}</span>
      <span class="figure total">{{ formatMoney(total) }}</span>
    </p>
    <slot />
  </div>
</template>

<style scoped>
.bill {
  display: grid;
  gap: 6px;
}

.total {
  font-size: 22px;
}
</style>
