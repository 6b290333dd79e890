<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { problemName } from '../../shared/vocabulary';
import type { OrderProps } from '../orders/orderProps';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import NoteField from '../ui/NoteField.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const PROBLEMS = ['dirty', 'broken', 'occupied'] as const;

const { order, refresh } = defineProps<OrderProps>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '我们会马上通知门店。刚开始使用时，还可以免费换到同等的空位。',
    problem: '遇到了什么问题',
    note: '补充说明（选填）',
    example: '例如：桌上还有上一位客人的杯子',
    submit: '告诉门店',
  },
  {
    text: 'We alert the shop at once. Early in your visit, you can also move to a similar space at no cost.',
    problem: 'What is wrong',
    note: 'Details (optional)',
    example: 'Such as: the last guests’ cups are still here',
    submit: 'Tell the shop',
  },
);

const problem = ref<(typeof PROBLEMS)[number]>();
const note = ref('');
const choices = computed(() => PROBLEMS.map((value) => ({ value, text: problemName(value) })));

async function report(): Promise<void> {
  if (!problem.value) return;
  const body = { problem: problem.value, note: note.value.trim() || undefined };
  await unwrap(api.POST('/orders/{id}/report', { ...at(order.id), body }));
  emit('done');
  await refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="report" :disabled="!problem">
    <p class="muted">{{ t.text }}</p>
    <ChoiceGroup v-model="problem" :label="t.problem" :choices="choices" :columns="3" />
    <NoteField v-model="note" :label="t.note" :placeholder="t.example" />
  </SubmitForm>
</template>
