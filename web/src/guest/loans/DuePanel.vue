<!-- A book that is out: when it is due, what lateness has cost, and the way to return it. -->
<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import type { Loan } from '../../shared/orders';
import { DAY, formatDateTime, formatMoment, toMillis } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import ReturnButton from './ReturnButton.vue';
import UndoneReturn from './UndoneReturn.vue';

const { order, dueAt } = defineProps<OrderProps<Loan> & { dueAt: string }>();

const t = defineMessages(
  {
    due: '应还时间',
    daysLeft: (count: number) => (count ? `还剩 ${count} 天` : '还剩不到 1 天'),
    rate: (amount: string) => `逾期每天 ${amount}`,
    fine: '目前的逾期费',
    wasDue: (time: string) => `${time} 已到期`,
    giveBack: '还书',
    anywhere: '任一书柜都能还，看看附近的',
  },
  {
    due: 'Due back',
    daysLeft: (count) => (count ? `${plural(count, 'day')} left` : 'Less than a day left'),
    rate: (amount) => `${amount} for each day late`,
    fine: 'Fine so far',
    wasDue: (time) => `It was due at ${time}`,
    giveBack: 'Return the book',
    anywhere: 'Any cabinet takes it. See those nearby',
  },
);

const isLate = computed(() => order.loan_state === 'overdue');
const daysLeft = computed(() => {
  const days = (toMillis(dueAt) - now.value) / DAY;
  return days < 1 ? 0 : Math.round(days);
});
</script>

<template>
  <UndoneReturn :order="order" />
  <section class="card stack centred">
    <div class="standing" :class="isLate ? 'tone-warning' : 'tone-good'">
      <p>{{ isLate ? t.fine : t.due }}</p>
      <strong>{{ isLate ? formatPrice(order.total) : formatDateTime(dueAt, order.shop.timezone) }}</strong>
      <p>{{ isLate ? t.wasDue(formatMoment(dueAt, order.shop.timezone)) : t.daysLeft(daysLeft) }}</p>
      <p v-if="order.terms.daily_fine">{{ t.rate(formatPrice(order.terms.daily_fine)) }}</p>
    </div>
    <ReturnButton :order="order" :refresh="refresh" :label="t.giveBack" prominent />
    <RouterLink class="muted" to="/cabinets">{{ t.anywhere }}</RouterLink>
  </section>
</template>

<style scoped>
.standing {
  padding: 18px 12px;
  border-radius: 12px;
}

p {
  font-size: 13px;
}

strong {
  font-size: 26px;
}

a {
  text-decoration: underline;
}
</style>
