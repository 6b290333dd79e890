<!-- Takes what an earlier order left unpaid, without leaving the one that it blocks. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { isLoan } from '../../shared/orders';
import { useLoad } from '../../shared/useLoad';
import { loadOrder } from '../orders/loadOrder';
import OrderBill from '../orders/OrderBill.vue';
import { timeOf, titleOf } from '../orders/status';
import BottomSheet from '../ui/BottomSheet.vue';
import LoadState from '../ui/LoadState.vue';
import PayButton from './PayButton.vue';

const { orderId } = defineProps<{ orderId: string }>();
const emit = defineEmits<{ paid: []; close: [] }>();

const t = defineMessages(
  { title: '请先结清上次的费用', loanTitle: '请先结清上次借书的费用', text: '付清后会自动继续。' },
  {
    title: 'Settle your last visit first',
    loanTitle: 'Settle your last loan first',
    text: 'Once it is paid, we carry on where you left off.',
  },
);

const { data: order, error, reload } = useLoad(() => loadOrder(orderId));
</script>

<template>
  <BottomSheet show :title="order && isLoan(order) ? t.loanTitle : t.title" @close="emit('close')">
    <LoadState v-if="!order" :error="error" @retry="reload" />
    <template v-else>
      <p>{{ t.text }}</p>
      <p class="muted">{{ order.shop.name }} · {{ titleOf(order) }} · {{ timeOf(order) }}</p>
      <OrderBill :order="order" />
      <PayButton :order="order" :after-paying="() => emit('paid')" />
    </template>
  </BottomSheet>
</template>
