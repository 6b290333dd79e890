<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { pickupProblemName } from '../../shared/lendingWording';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import NoteField from '../ui/NoteField.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { toast } from '../ui/toast';

const PROBLEMS = ['empty', 'wrong_book', 'damaged'] as const;

const { order, refresh } = defineProps<OrderProps<Loan>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '我们会马上通知门店。如果格口里是别的书，请把它留在里面。',
    problem: '遇到了什么问题',
    note: '补充说明（选填）',
    example: '例如：封面被撕掉了',
    submit: '告诉门店',
    told: '已通知门店核实',
  },
  {
    text: 'We alert the shop at once. If the cell held another book, please leave it there.',
    problem: 'What is wrong',
    note: 'Details (optional)',
    example: 'Such as: the cover is torn off',
    submit: 'Tell the shop',
    told: 'The shop has been told, and will check',
  },
);

const problem = ref<Schemas['PickupProblem']>();
const note = ref('');
const choices = computed(() => PROBLEMS.map((value) => ({ value, text: pickupProblemName(value) })));

async function contest(): Promise<void> {
  if (!problem.value) return;
  const body = { problem: problem.value, note: note.value.trim() || undefined };
  await unwrap(api.POST('/orders/{id}/contest', { ...at(order.id), body }));
  emit('done');
  toast(t.told);
  await refresh();
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="contest" :disabled="!problem">
    <p class="muted">{{ t.text }}</p>
    <ChoiceGroup v-model="problem" :label="t.problem" :choices="choices" :columns="3" />
    <NoteField v-model="note" :label="t.note" :placeholder="t.example" />
  </SubmitForm>
</template>
