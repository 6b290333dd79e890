<script setup lang="ts">
import { ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import NoteField from '../ui/NoteField.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps<Loan>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '门店会对照书柜的记录核实。申诉通过后，费用原路退回，信用分也会恢复。',
    stillOut: '申诉期间逾期费照常计算。如果书还在您手上，请先归还。',
    reason: '申诉理由',
    example: '例如：我按时来还书，但柜门打不开',
    submit: '提交申诉',
  },
  {
    text: 'The shop checks the cabinet’s records. If they agree, you get your money and your credit back.',
    stillOut: 'Any fine keeps running meanwhile. If you still have the book, return it first.',
    reason: 'What happened',
    example: 'Such as: I came on time, but no cell would open',
    submit: 'Send dispute',
  },
);

const reason = ref('');

async function dispute(): Promise<void> {
  await unwrap(api.POST('/orders/{id}/dispute', { ...at(order.id), body: { reason: reason.value } }));
  emit('done');
  await refresh();
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="dispute" :disabled="!reason.trim()">
    <p class="muted">{{ t.text }}</p>
    <NoticeBox v-if="order.can_return && !order.loss" tone="warning">{{ t.stillOut }}</NoticeBox>
    <NoteField v-model="reason" :label="t.reason" :placeholder="t.example" />
  </SubmitForm>
</template>
