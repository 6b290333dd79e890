<script setup lang="ts">
import { ref } from 'vue';
import NoteField from '../../guest/ui/NoteField.vue';
import SubmitForm from '../../guest/ui/SubmitForm.vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

/** `done` is no event, as the push about the hand-back can take this form off the page before the answer comes. */
const { id, done } = defineProps<{ id: string; done: () => unknown }>();

const t = defineMessages(
  {
    text: '这一单会马上派给其他回收员，不会再派给你。',
    reason: '原因（选填）',
    example: '例如：车坏了',
    submit: '确认退回',
  },
  {
    text: 'It goes to other collectors at once, and you will not be offered it again.',
    reason: 'Reason (optional)',
    example: 'Such as: my cart broke down',
    submit: 'Yes, hand it back',
  },
);

const reason = ref('');

async function handBack(): Promise<void> {
  const body = { reason: reason.value.trim() || undefined };
  await unwrap(api.POST('/orders/{id}/hand-back', { ...at(id), body }));
  await done();
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="handBack">
    <p>{{ t.text }}</p>
    <NoteField v-model="reason" :label="t.reason" :placeholder="t.example" />
  </SubmitForm>
</template>
