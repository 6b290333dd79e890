<script setup lang="ts">
import { ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Pickup } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import NoteField from '../ui/NoteField.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps<Pickup>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '门店会核实称重单，并决定回收款的金额。核实之前暂不付款。',
    reason: '哪里不对',
    example: '例如：纸箱称出来是 12 公斤，不是 2 公斤',
    submit: '提交异议',
  },
  {
    text: 'The shop checks the slip and decides on the payout. Nothing is paid until then.',
    reason: 'What is wrong',
    example: 'Such as: the scales showed 12 kg, not 2 kg',
    submit: 'Send dispute',
  },
);

const reason = ref('');

async function dispute(): Promise<void> {
  await unwrap(api.POST('/orders/{id}/dispute', { ...at(order.id), body: { reason: reason.value } }));
  emit('done');
  await refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="dispute" :disabled="!reason.trim()">
    <p class="muted">{{ t.text }}</p>
    <NoteField v-model="reason" :label="t.reason" :placeholder="t.example" />
  </SubmitForm>
</template>
