<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { isBooking, isCardOrder, isLoan, isPickup, isPurchase, isTopup } from '../../shared/orders';
import { formatDuration, minutesBetween } from '../../shared/time';
import { openDoor } from '../door/openDoor';
import PayButton from '../payment/PayButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import VoucherPayment from '../vouchers/VoucherPayment.vue';
import HoldCountdown from './HoldCountdown.vue';
import type { OrderProps } from './orderProps';
import { timeOf, titleOf } from './status';

const { order, refresh } = defineProps<OrderProps<Schemas['Order']>>();

const t = defineMessages(
  {
    prepay: (length: string) => `预付 ${length}，付款后开始计时`,
    credited: (amount: string) => `到账 ${amount}`,
    bonus: (amount: string) => `，含赠送 ${amount}`,
    won: '抢到了！请在保留时间内付款。',
    basket: '请在保留时间内付款，付款后即可取货。',
    callOut: { title: '请先支付上门费', text: '付款后就为您安排回收员。取消或没人接单，都会全额退回。' },
    deposit: { title: '请先支付押金', text: '付款后就能取书。押金在还书后退回。' },
  },
  {
    prepay: (length) => `${length} prepaid. The meter starts when you pay.`,
    credited: (amount) => `Adds ${amount} to your wallet`,
    bonus: (amount) => `, including a ${amount} bonus`,
    won: 'You got it! Pay in time to keep it.',
    basket: 'Pay, and then you can pick it up.',
    callOut: {
      title: 'Pay the call-out fee first',
      text: 'Then we find you a collector. You get it back if you cancel, or if nobody comes.',
    },
    deposit: {
      title: 'Pay the deposit first',
      text: 'Then you can pick the book up. The deposit comes back when the book does.',
    },
  },
);

const summary = computed(() => {
  if (isLoan(order)) return { icon: 'wallet', ...t.deposit } as const;
  if (isPickup(order)) return { icon: 'truck', ...t.callOut } as const;
  if (isPurchase(order))
    return order.sale_id ? ({ icon: 'flash', text: t.won } as const) : ({ icon: 'goods', text: t.basket } as const);
  if (isCardOrder(order)) return { icon: 'card', text: formatDuration(order.minutes) } as const;
  if (isTopup(order)) {
    const bonus = order.bonus ? t.bonus(formatPrice(order.bonus)) : '';
    return { icon: 'wallet', text: t.credited(formatPrice(order.total + order.bonus)) + bonus } as const;
  }
  const text = order.metered ? t.prepay(formatDuration(minutesBetween(order.start, order.end))) : timeOf(order);
  return { icon: 'clock', text } as const;
});

async function afterPaying(): Promise<void> {
  // The meter is running, so a table comes on at once. If this fails, the visit screen has a button for it.
  // A lock waits for that button, in case the guest is not at the door.
  if (isBooking(order) && order.metered && !order.has_lock) await openDoor(order.id, 'room').catch(() => undefined);
  await refresh();
}
</script>

<template>
  <StateMessage :title="titleOf(order)" v-bind="summary" tone="good">
    <HoldCountdown
      v-if="order.expires_at && (isBooking(order) || isLoan(order) || isPurchase(order) || isPickup(order))"
      :until="order.expires_at"
    />
    <VoucherPayment v-if="isBooking(order)" :order="order" :refresh="refresh">
      <PayButton :order="order" :after-paying="afterPaying" />
    </VoucherPayment>
    <PayButton v-else :order="order" :after-paying="afterPaying" />
  </StateMessage>
</template>
