<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { REVIEW_LOOKS } from '../orders/reviewLooks';
import NoticeBox from '../ui/NoticeBox.vue';

defineProps<{ dispute: Schemas['LoanDispute'] }>();

const t = defineMessages(
  {
    pending: '申诉已提交，等待门店处理',
    approved: '申诉通过，费用和扣分已撤销',
    rejected: '申诉没有通过',
    reason: '您的说明：',
    answer: '门店回复：',
  },
  {
    pending: 'The shop is looking at your dispute',
    approved: 'The shop agreed, and undid the charges and penalties',
    rejected: 'The shop declined your dispute',
    reason: 'You said: ',
    answer: 'Their answer: ',
  },
);
</script>

<template>
  <NoticeBox v-bind="REVIEW_LOOKS[dispute.state]">
    <strong>{{ t[dispute.state] }}</strong>
    <p>{{ dispute.answer ? t.answer + dispute.answer : t.reason + dispute.reason }}</p>
  </NoticeBox>
</template>
