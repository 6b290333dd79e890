<!-- Where a request for a refund or a withdrawal stands, with the shop's answer. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import NoticeBox from '../ui/NoticeBox.vue';
import { REVIEW_LOOKS } from './reviewLooks';

defineProps<{
  request: { state: 'pending' | 'approved' | 'rejected'; amount?: number | null; answer?: string | null };
}>();

const t = defineMessages(
  {
    pending: '退款申请已提交，等待门店处理',
    approved: '门店已同意退款',
    rejected: '门店没有同意退款',
    asked: (amount: string) => `申请金额 ${amount}`,
    answer: '门店回复：',
  },
  {
    pending: 'The shop is looking at your request',
    approved: 'The shop agreed to a refund',
    rejected: 'The shop declined your request',
    asked: (amount) => `You asked for ${amount}.`,
    answer: 'Their answer: ',
  },
);
</script>

<template>
  <NoticeBox v-bind="REVIEW_LOOKS[request.state]">
    <strong>{{ t[request.state] }}</strong>
    <p v-if="request.answer">{{ t.answer }}{{ request.answer }}</p>
    <p v-else-if="request.amount">{{ t.asked(formatPrice(request.amount)) }}</p>
  </NoticeBox>
</template>
