<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { describeQuantity, isOwed } from '../../shared/salesWording';
import { joinNames } from '../../shared/vocabulary';
import { owedAmount } from '../purchases/items';
import AmountRow from '../ui/AmountRow.vue';
import ConfirmedAction from './ConfirmedAction.vue';
import type { OrderProps } from './orderProps';
import { heldFor } from './status';

const { order } = defineProps<OrderProps<Schemas['Order']>>();

const t = defineMessages(
  {
    cancel: { label: '取消预订', title: '要取消这个预订吗？', confirm: '确认取消', dismiss: '保留预订' },
    purchase: { label: '取消订单', title: '要取消这个订单吗？', confirm: '确认取消', dismiss: '保留订单' },
    loan: { label: '取消预约', title: '要取消这个预约吗？', confirm: '确认取消', dismiss: '保留预约' },
    pickup: { label: '取消回收', title: '要取消上门回收吗？', confirm: '确认取消', dismiss: '保留订单' },
    pickupFree: '称重之前取消，不收任何费用。',
    loanFree: '取消不收费用，也不扣信用分。',
    refund: { label: '全额退款', title: '取消预订并全额退款？', confirm: '确认退款', dismiss: '再等等' },
    undelivered: { label: '取消并退款', title: '取消没取到的商品并退款？', confirm: '确认退款', dismiss: '再等等' },
    notReceived: (goods: string) => `没取到的商品会取消并原路退款：${goods}。`,
    unpaid: '您还没有付款，取消不产生费用。',
    free: '现在取消不收费用，取消后将无法开门。',
    charged: '已过免费取消时间，现在取消需要支付取消费。',
    paid: '已支付',
    fee: '取消费',
    back: '退回给您',
  },
  {
    cancel: { label: 'Cancel booking', title: 'Cancel this booking?', confirm: 'Yes, cancel', dismiss: 'Keep it' },
    purchase: { label: 'Cancel order', title: 'Cancel this order?', confirm: 'Yes, cancel', dismiss: 'Keep it' },
    loan: {
      label: 'Cancel reservation',
      title: 'Cancel this reservation?',
      confirm: 'Yes, cancel',
      dismiss: 'Keep it',
    },
    pickup: { label: 'Cancel pickup', title: 'Cancel this pickup?', confirm: 'Yes, cancel', dismiss: 'Keep it' },
    pickupFree: 'Cancelling is free until your recycling is weighed.',
    loanFree: 'Cancelling costs you no money and no credit.',
    refund: {
      label: 'Get a full refund',
      title: 'Cancel with a full refund?',
      confirm: 'Yes, refund me',
      dismiss: 'Not yet',
    },
    undelivered: {
      label: 'Cancel for a refund',
      title: 'Cancel what you did not get?',
      confirm: 'Yes, refund me',
      dismiss: 'Not yet',
    },
    notReceived: (goods) => `We cancel and refund what you have not received: ${goods}.`,
    unpaid: 'You have not paid, so cancelling costs nothing.',
    free: 'Cancelling now is free. The door will no longer open for you.',
    charged: 'Free cancellation has ended, so there is a fee.',
    paid: 'Paid',
    fee: 'Cancellation fee',
    back: 'You get back',
  },
);

const wording = computed(() => {
  if (isBooking(order)) return order.locked_out ? t.refund : t.cancel;
  if (isPurchase(order) && order.state === 'paid') return t.undelivered;
  if (isPickup(order)) return t.pickup;
  return isLoan(order) ? t.loan : t.purchase;
});
const fee = computed(() => (isBooking(order) ? (order.cancellation_fee ?? 0) : 0));
const held = computed(() => heldFor(order));
const cancel = () => unwrap(api.POST('/orders/{id}/cancel', at(order.id)));
</script>

<template>
  <ConfirmedAction :wording="wording" :act="cancel" :refresh="refresh">
    <p v-if="['pending_review', 'pending_payment'].includes(order.state)">{{ t.unpaid }}</p>
    <template v-else-if="isLoan(order) || isPickup(order)">
      <p>{{ isLoan(order) ? t.loanFree : t.pickupFree }}</p>
      <dl v-if="held"><AmountRow :label="t.back" :amount="held" strong /></dl>
    </template>
    <template v-else-if="isPurchase(order)">
      <p>{{ t.notReceived(joinNames(order.items.filter(isOwed).map(describeQuantity))) }}</p>
      <dl><AmountRow :label="t.back" :amount="Math.min(held, owedAmount(order))" strong /></dl>
    </template>
    <template v-else>
      <p>{{ fee ? t.charged : t.free }}</p>
      <dl>
        <AmountRow :label="t.paid" :amount="held" />
        <AmountRow :label="t.fee" :amount="fee" />
        <AmountRow :label="t.back" :amount="held - fee" strong />
      </dl>
    </template>
  </ConfirmedAction>
</template>
