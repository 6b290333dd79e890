<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeLine } from '../../shared/quoteWording';
import AmountRow from '../ui/AmountRow.vue';
import { hasVisit } from './status';

const { order } = defineProps<{ order: Schemas['Order'] }>();

const t = defineMessages(
  {
    total: '合计',
    deposit: '押金（结束后退回）',
    paid: '已支付',
    paidWithDeposit: '已支付（含押金）',
    refunded: '已退回',
    refunding: '退款中',
    due: '待支付',
  },
  {
    total: 'Total',
    deposit: 'Deposit (refundable)',
    paid: 'Paid',
    paidWithDeposit: 'Paid, deposit included',
    refunded: 'Refunded',
    refunding: 'Refund on its way',
    due: 'To pay',
  },
);

const holdsDeposit = computed(() => order.deposit > 0 && (order.state === 'pending_payment' || hasVisit(order)));
</script>

<template>
  <dl>
    <AmountRow v-for="(line, index) in order.lines" :key="index" :label="describeLine(line)" :amount="line.amount" />
    <AmountRow :label="t.total" :amount="order.total" strong />
    <AmountRow v-if="holdsDeposit" :label="t.deposit" :amount="order.deposit" />
    <AmountRow v-if="order.paid" :label="order.deposit ? t.paidWithDeposit : t.paid" :amount="order.paid" />
    <AmountRow v-if="order.refunded" :label="t.refunded" :amount="order.refunded" />
    <AmountRow v-if="order.refunding" :label="t.refunding" :amount="order.refunding" />
    <AmountRow v-if="order.due" :label="t.due" :amount="order.due" strong />
  </dl>
</template>
