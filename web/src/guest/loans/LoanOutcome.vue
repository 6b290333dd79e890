<!-- A loan that has ended or rests with the shop, and what is happening to the member's money. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import { isUnreported } from '../orders/status';
import { describeRefund } from '../orders/terms';
import PayButton from '../payment/PayButton.vue';
import CallButton from '../ui/CallButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import ReturnButton from './ReturnButton.vue';
import UndoneReturn from './UndoneReturn.vue';

const { order } = defineProps<OrderProps<Loan>>();

const t = defineMessages(
  {
    abnormal: {
      title: '这次还书需要门店核实',
      text: '还不能确认书已放回格口。已通知门店，找到书就按您开柜的时间算归还。',
    },
    unreported: { title: '正在等书柜确认', text: '保留时间已过，但格口打开过。如果您取走了书，确认后会正常开始借阅。' },
    owing: (amount: string) => `书已归还，还需支付 ${amount}`,
    settleIt: '付清后即可再次借书。',
    returned: '已归还，谢谢',
    closed: '这次借阅已了结',
    nothingOwed: '没有待付的费用。',
    lost: '这本书已按遗失处理',
    damaged: '这本书已按损坏处理',
    found: '如果找到了，还回来就会撤销赔偿和相应的扣分。',
    expired: '预约已过期',
    noShow: '没有在保留时间内取书，会影响信用分。下次来不了，可以提前取消。',
    unpaid: '没有在保留时间内支付押金。',
    cancelled: '预约已取消',
    calledOff: '抱歉，门店取消了这次预约',
    noFault: '这次没能让您借到书，不收费用，也不扣信用分。',
    free: '没有产生任何费用。',
    foundIt: '找到了，去还书',
    again: '重新预约',
    browse: '再借一本',
  },
  {
    abnormal: {
      title: 'The shop has to check this return',
      text: 'We cannot yet confirm that the book is in its cell. Once the shop finds it, it counts as returned when you opened the cell.',
    },
    unreported: {
      title: 'Waiting for the cabinet',
      text: 'The hold has run out, but the cell was opened. If you took the book, your loan starts when the cabinet confirms.',
    },
    owing: (amount) => `Returned, with ${amount} to pay`,
    settleIt: 'Once you have paid, you can borrow again. ',
    returned: 'Returned, thank you',
    closed: 'This loan is settled',
    nothingOwed: 'There is nothing to pay. ',
    lost: 'This book counts as lost',
    damaged: 'This book counts as damaged',
    found: 'If the book turns up, returning it undoes the compensation and its credit penalty.',
    expired: 'This reservation expired',
    noShow: 'It was not picked up in time, which counts against your credit. Cancelling beforehand is free.',
    unpaid: 'The deposit was not paid in time.',
    cancelled: 'Reservation cancelled',
    calledOff: 'Sorry, the shop called this off',
    noFault: 'We could not get the book to you. It costs you no money and no credit.',
    free: 'You were not charged.',
    foundIt: 'I found it, return it',
    again: 'Reserve it again',
    browse: 'Borrow another',
  },
);

const state = computed(() => order.loan_state);
const restsWithShop = computed(() => state.value === 'return_abnormal' || isUnreported(order));

function howReservationEnded() {
  const { blameless, unlock, deposit, paid } = order;
  if (state.value === 'cancelled') {
    const title = blameless && !unlock ? t.calledOff : t.cancelled;
    return { icon: 'refund', title, text: blameless ? t.noFault : t.free } as const;
  }
  if (isUnreported(order)) return { icon: 'clock', tone: 'warning', ...t.unreported } as const;
  return {
    icon: 'clock',
    title: t.expired,
    text: blameless ? t.noFault : deposit && !paid ? t.unpaid : t.noShow,
  } as const;
}

const outcome = computed(() => {
  const money = order.due > 0 ? t.settleIt : t.nothingOwed;
  switch (state.value) {
    case 'return_abnormal':
      return { icon: 'alert', tone: 'warning', ...t.abnormal } as const;
    case 'lost':
      return {
        icon: 'alert',
        tone: 'warning',
        title: t[order.loss ?? 'lost'],
        text: money + (order.can_return ? t.found : ''),
      } as const;
    case 'returned':
      return { icon: 'receipt', tone: 'warning', title: t.owing(formatPrice(order.due)), text: money } as const;
    case 'settled':
      return {
        icon: 'check',
        tone: 'good',
        title: order.dispute?.state === 'approved' ? t.closed : t.returned,
        text: money,
      } as const;
    default:
      return howReservationEnded();
  }
});
const refund = computed(() => describeRefund(order));
</script>

<template>
  <UndoneReturn :order="order" />
  <StateMessage v-bind="outcome">
    <strong v-if="refund">{{ refund }}</strong>
    <CallButton v-if="restsWithShop" :phone="order.shop.phone" />
    <PayButton v-else-if="order.due > 0" :order="order" :after-paying="refresh" />
    <VanButton v-else-if="!order.picked_up_at" :to="`/books/${order.title_id}`">{{ t.again }}</VanButton>
    <VanButton v-else-if="!order.can_return" to="/books">{{ t.browse }}</VanButton>
    <ReturnButton v-if="order.can_return" :order="order" :refresh="refresh" :label="t.foundIt" />
  </StateMessage>
</template>
