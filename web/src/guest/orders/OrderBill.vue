<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking } from '../../shared/orders';
import AmountRow from '../ui/AmountRow.vue';
import LineRows from '../ui/LineRows.vue';
import { hasBook, hasVisit } from './status';

const { order } = defineProps<{ order: Schemas['Order'] }>();

const t = defineMessages(
  {
    deposit: '押金（结束后退回）',
    paid: '已支付',
    paidWithDeposit: '已支付（含押金）',
    frozen: '已冻结（未扣款）',
    frozenNote: '结束后按实际费用扣款，其余自动解冻',
    released: '已解冻（未扣款）',
    refunded: '已退回',
    refunding: '退款中',
    due: '待支付',
  },
  {
    deposit: 'Deposit (refundable)',
    paid: 'Paid',
    paidWithDeposit: 'Paid, deposit included',
    frozen: 'Frozen, not charged',
    frozenNote: 'Afterwards we take what you owe and release the rest',
    released: 'Released, not charged',
    refunded: 'Refunded',
    refunding: 'Refund on its way',
    due: 'To pay',
  },
);

const holdsDeposit = computed(
  () => order.deposit > 0 && (order.state === 'pending_payment' || hasVisit(order) || hasBook(order)),
);
const taken = computed(() => order.paid - order.frozen - order.released);
/** What a held extension or change asks for is not on the bill until it is paid. */
const awaitsChange = computed(() => isBooking(order) && Boolean(order.pending_change));
</script>

<template>
  <dl>
    <LineRows :lines="order.lines" :total="order.total" />
    <AmountRow v-if="holdsDeposit" :label="t.deposit" :amount="order.deposit" />
    <AmountRow v-if="order.frozen" :label="t.frozen" :amount="order.frozen">{{ t.frozenNote }}</AmountRow>
    <AmountRow
      v-if="taken"
      :label="order.deposit && taken === order.paid ? t.paidWithDeposit : t.paid"
      :amount="taken"
    />
    <AmountRow v-if="order.released" :label="t.released" :amount="order.released" />
    <AmountRow v-if="order.refunded > order.released" :label="t.refunded" :amount="order.refunded - order.released" />
    <AmountRow v-if="order.refunding" :label="t.refunding" :amount="order.refunding" />
    <AmountRow v-if="order.due && !awaitsChange" :label="t.due" :amount="order.due" strong />
  </dl>
</template>
