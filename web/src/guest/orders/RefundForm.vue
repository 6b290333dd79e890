<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { isCardOrder, isPurchase } from '../../shared/orders';
import MoneyField from '../ui/MoneyField.vue';
import NoteField from '../ui/NoteField.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import type { OrderProps } from './orderProps';

const { order, refresh } = defineProps<OrderProps<Schemas['Order']>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '门店审核后，退款会原路退回。结果显示在这个订单里。',
    discounts: '门店同意后，用掉的优惠券和时长卡会退回给您。结果显示在这个订单里。',
    cardEnds: '退款后这张时长卡会作废，只退一部分也一样。',
    perkEnds: '退款后，买到的优惠券或时长卡会作废，只退一部分也一样。',
    reason: '退款原因',
    example: '请说说遇到了什么问题',
    amount: '退款金额',
    everything: (amount: string) => `全部 ${amount}`,
    tooMuch: (amount: string) => `最多可以申请 ${amount}。`,
    submit: '提交申请',
  },
  {
    text: 'If the shop agrees, the money goes back the way you paid. Their answer will show on this order.',
    discounts: 'If the shop agrees, you get your coupon or card minutes back. Their answer will show on this order.',
    cardEnds: 'Any refund, even of a part, ends this hour card.',
    perkEnds: 'Any refund, even of a part, takes back the coupon or hour card.',
    reason: 'Reason',
    example: 'Tell the shop what went wrong',
    amount: 'Amount',
    everything: (amount) => `All ${amount}`,
    tooMuch: (amount) => `You can ask for up to ${amount}.`,
    submit: 'Send request',
  },
);

const reason = ref('');
const amount = ref<number>();
const boughtPerk = computed(() => isPurchase(order) && order.items.some((item) => item.fulfilment === 'account'));
const tooMuch = computed(() => (amount.value ?? 0) > order.refundable);

async function ask(): Promise<void> {
  const body = { reason: reason.value, amount: amount.value };
  await unwrap(api.POST('/orders/{id}/request-refund', { ...at(order.id), body }));
  emit('done');
  await refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="ask" :disabled="!reason.trim() || tooMuch || amount === 0">
    <p class="muted">{{ order.refundable ? t.text : t.discounts }}</p>
    <NoticeBox v-if="isCardOrder(order)" tone="warning">{{ t.cardEnds }}</NoticeBox>
    <NoticeBox v-if="boughtPerk" tone="warning">{{ t.perkEnds }}</NoticeBox>
    <NoteField v-model="reason" :label="t.reason" :placeholder="t.example" />
    <MoneyField
      v-if="order.refundable"
      v-model="amount"
      :label="t.amount"
      :placeholder="t.everything(formatPrice(order.refundable))"
    />
    <NoticeBox v-if="tooMuch" tone="warning">{{ t.tooMuch(formatPrice(order.refundable)) }}</NoticeBox>
  </SubmitForm>
</template>
