<!-- How an order ended, and what is happening to the guest's money. -->
<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { toMillis } from '../../shared/time';
import OrderDoors from '../door/OrderDoors.vue';
import UnlockFailed from '../door/UnlockFailed.vue';
import PayButton from '../payment/PayButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import CancelButton from './CancelButton.vue';
import type { OrderProps } from './orderProps';
import { isOwing, statusOf } from './status';
import { describeRefund } from './terms';

const { order } = defineProps<OrderProps>();

const t = defineMessages(
  {
    owing: (amount: string) => `还需补缴 ${amount}`,
    owingText: '本次费用超出了已付金额，结清后即可再次预订。',
    finished: '已结束，欢迎再来',
    expired: '订单已失效',
    expiredText: '未在保留时间内支付，时段已释放。',
    unanswered: '门店没有及时审核，时段已释放。没有产生任何费用。',
    declined: '门店没有同意这笔预订',
    cancelled: '预订已取消',
    settled: '费用已结清。',
    nothingCharged: '没有产生任何费用。',
    again: '再订一次',
  },
  {
    owing: (amount) => `${amount} left to pay`,
    owingText: 'Your visit cost more than you have paid so far. Settle it and you can book again.',
    finished: 'Thanks for coming',
    expired: 'This booking expired',
    expiredText: 'It was not paid in time, so we released it.',
    unanswered: 'Nobody at the shop answered in time, so we released it. You were not charged.',
    declined: 'The shop declined this booking',
    cancelled: 'Booking cancelled',
    settled: 'Everything is paid.',
    nothingCharged: 'You were not charged.',
    again: 'Book again',
  },
);

const outcome = computed(() => {
  const money = describeRefund(order);
  if (isOwing(order)) {
    return { icon: 'receipt', tone: 'warning', title: t.owing(formatPrice(order.due)), text: t.owingText } as const;
  }
  if (order.state === 'settling' || order.state === 'completed') {
    return { icon: 'check', tone: 'good', title: t.finished, text: money ?? t.settled } as const;
  }
  if (order.review === 'rejected') return { icon: 'blocked', title: t.declined, text: t.nothingCharged } as const;
  const why = order.review === 'pending' ? t.unanswered : t.expiredText;
  if (order.state === 'expired') return { icon: 'clock', title: t.expired, text: money ?? why } as const;
  const title = order.entered_at ? statusOf(order).text : t.cancelled;
  return { icon: 'refund', title, text: money ?? (order.paid ? t.settled : t.nothingCharged) } as const;
});

const streetDoorOpens = computed(
  () => order.has_street_door && order.street_door_until != null && now.value < toMillis(order.street_door_until),
);
</script>

<template>
  <section v-if="order.locked_out" class="card stack">
    <UnlockFailed :access="order" />
    <CancelButton v-if="order.cancellation_fee != null" :order="order" :refresh="refresh" />
  </section>
  <StateMessage v-else v-bind="outcome">
    <PayButton v-if="isOwing(order)" :order="order" :after-paying="refresh" />
    <VanButton v-else :to="`/spaces/${order.space_id}`">{{ t.again }}</VanButton>
  </StateMessage>
  <OrderDoors v-if="streetDoorOpens && !order.locked_out" :order="order" :refresh="refresh" />
</template>
