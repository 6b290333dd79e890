<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney, formatPrice } from '../../shared/money';
import { describeSegment } from '../../shared/quoteWording';
import BillLines from '../ui/BillLines.vue';

const props = defineProps<{ quote: Schemas['Quote']; zone: string }>();

const t = defineMessages(
  {
    deposit: '另收押金',
    cheaper: (name: string, price: string) => `改选套餐“${name}”只要 ${price}，顾客会看到这个提示。`,
  },
  {
    deposit: 'Deposit on top',
    cheaper: (name, price) => `With the package “${name}” it would be ${price}. Guests are told so.`,
  },
);

const segments = computed(() => props.quote.segments.map((segment) => describeSegment(segment, props.zone)));
</script>

<template>
  <div class="stack">
    <dl class="facts small segments">
      <template v-for="(segment, index) in segments" :key="index">
        <dt class="figure">{{ segment.when }}</dt>
        <dd>{{ segment.rate }}</dd>
      </template>
    </dl>
    <BillLines :lines="quote.lines" :total="quote.total">
      <p v-if="quote.deposit" class="spread muted">
        <span>{{ t.deposit }}</span>
        <span class="figure">{{ formatMoney(quote.deposit) }}</span>
      </p>
    </BillLines>
    <p v-if="quote.cheaper_package" class="muted small">
      {{ t.cheaper(quote.cheaper_package.name ?? '', formatPrice(quote.cheaper_package.total)) }}
    </p>
  </div>
</template>

<style scoped>
.segments {
  gap: 4px 12px;
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--paper);
}
</style>
