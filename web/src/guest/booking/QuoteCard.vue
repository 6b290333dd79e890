<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { describeLine, describeSegment } from '../../shared/quoteWording';
import { formatDuration } from '../../shared/time';
import AmountRow from '../ui/AmountRow.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import BookingRules from './BookingRules.vue';
import { useSelection } from './useSelection';

const { quote } = defineProps<{ quote: Schemas['Quote'] }>();

const t = defineMessages(
  {
    title: '费用明细',
    cheaper: (name: string | null | undefined, saving: string) => `改用${name ? `「${name}」` : '套餐'}可省 ${saving}`,
    use: '改用',
    roundedUp: (length: string) => `按最低时长和计费单位，以 ${length}计费`,
    deposit: '押金',
    depositNote: '结束后自动原路退回',
    toPay: '应付',
  },
  {
    title: 'Price',
    cheaper: (name, saving) => `Save ${saving} with ${name ? `“${name}”` : 'a package'}`,
    use: 'Use it',
    roundedUp: (length) => `Billed as ${length}, because of the minimum length or the billing step`,
    deposit: 'Deposit',
    depositNote: 'Returned automatically after your visit',
    toPay: 'To pay',
  },
);

const selection = useSelection();

/** The rates behind the time line. A package has a line of its own, with a flat price. */
const rates = computed(() =>
  quote.segments.filter(({ rate }) => rate !== 'package').map((segment) => describeSegment(segment, selection.zone)),
);
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <NoticeBox v-if="quote.cheaper_package" tone="warning" icon="tag">
      {{ t.cheaper(quote.cheaper_package.name, formatPrice(quote.total - quote.cheaper_package.total)) }}
      <template #action>
        <button class="link" @click="selection.priceWithPackage(quote.cheaper_package.code)">{{ t.use }}</button>
      </template>
    </NoticeBox>
    <dl>
      <AmountRow v-for="(line, index) in quote.lines" :key="index" :label="describeLine(line)" :amount="line.amount">
        <template v-if="line.kind === 'time'" #default>
          <p v-for="{ when, rate } in rates" :key="when" class="rate">
            <span class="figure">{{ when }}</span> {{ rate }}
          </p>
          <p v-if="line.minutes && line.minutes > selection.minutes">{{ t.roundedUp(formatDuration(line.minutes)) }}</p>
        </template>
      </AmountRow>
      <AmountRow v-if="quote.deposit" :label="t.deposit" :amount="quote.deposit">{{ t.depositNote }}</AmountRow>
      <AmountRow :label="t.toPay" :amount="quote.total + quote.deposit" strong />
    </dl>
    <BookingRules :quote="quote" />
  </section>
</template>

<style scoped>
.rate {
  display: flex;
  gap: 8px;
}
</style>
