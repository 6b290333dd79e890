<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeLine, describeSegment } from '../../shared/quoteWording';
import { explainRounding } from '../orders/terms';
import AmountRow from '../ui/AmountRow.vue';

const { quote, zone, minutes } = defineProps<{ quote: Schemas['Quote']; zone: string; minutes: number }>();

const t = defineMessages(
  {
    title: '费用明细',
    deposit: '押金',
    depositNote: '结束后自动原路退回',
    toPay: '应付',
  },
  {
    title: 'Price',
    deposit: 'Deposit',
    depositNote: 'Returned automatically after your visit',
    toPay: 'To pay',
  },
);

/** The rates behind the time line. A package has a line of its own, with a flat price. */
const rates = computed(() =>
  quote.segments.filter(({ rate }) => rate !== 'package').map((segment) => describeSegment(segment, zone)),
);
const rounding = computed(() => explainRounding(quote.lines, minutes));
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <slot name="tip" />
    <dl>
      <AmountRow v-for="(line, index) in quote.lines" :key="index" :label="describeLine(line)" :amount="line.amount">
        <template v-if="line.kind === 'time'" #default>
          <p v-for="{ when, rate } in rates" :key="when" class="rate">
            <span class="figure">{{ when }}</span> {{ rate }}
          </p>
          <p v-if="rounding">{{ rounding }}</p>
        </template>
      </AmountRow>
      <AmountRow v-if="quote.deposit" :label="t.deposit" :amount="quote.deposit">{{ t.depositNote }}</AmountRow>
      <AmountRow :label="t.toPay" :amount="quote.total + quote.deposit" strong />
    </dl>
    <slot />
  </section>
</template>

<style scoped>
.rate {
  display: flex;
  gap: 8px;
}
</style>
