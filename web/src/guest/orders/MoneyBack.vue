<!-- The one way to get money back that suits the order as it stands: cancelling, withdrawing, or asking the shop. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isLoan, isPickup, isPurchase, isTopup } from '../../shared/orders';
import { awaitsDoor } from '../purchases/items';
import SheetButton from '../ui/SheetButton.vue';
import WithdrawForm from '../wallet/WithdrawForm.vue';
import CancelButton from './CancelButton.vue';
import type { OrderProps } from './orderProps';
import RefundForm from './RefundForm.vue';

const { order } = defineProps<OrderProps<Schemas['Order']>>();

const t = defineMessages(
  { refund: '申请退款', withdraw: '申请退回这笔充值' },
  { refund: 'Ask for a refund', withdraw: 'Withdraw this top-up' },
);

const way = computed(() => {
  if (order.state === 'pending_payment') return 'cancel';
  // A loan is disputed instead. Once its cell has been opened, the book may be gone.
  if (isLoan(order)) return order.state === 'awaiting_pickup' && !order.awaits_report ? 'cancel' : undefined;
  if (isTopup(order)) {
    const untouched = !order.withdrawal || order.withdrawal.state === 'rejected';
    return order.state === 'completed' && untouched ? 'withdraw' : undefined;
  }
  // A guest who is locked out finds the full refund beside the door.
  if (isBooking(order) && order.cancellation_fee != null) return order.locked_out ? undefined : 'cancel';
  if (isPurchase(order) && order.can_cancel) return awaitsDoor(order) ? undefined : 'cancel';
  if (isPickup(order) && order.can_cancel) return 'cancel';
  return order.can_request_refund && order.refund_request?.state !== 'pending' ? 'ask' : undefined;
});
</script>

<template>
  <CancelButton v-if="way === 'cancel'" :order="order" :refresh="refresh" />
  <SheetButton v-else-if="way === 'withdraw'" v-slot="{ close }" :label="t.withdraw">
    <WithdrawForm :order="order" :refresh="refresh" @done="close" />
  </SheetButton>
  <SheetButton v-else-if="way === 'ask'" v-slot="{ close }" :label="t.refund">
    <RefundForm :order="order" :refresh="refresh" @done="close" />
  </SheetButton>
</template>
