<script setup lang="ts">
import { ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import NoteField from '../ui/NoteField.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { toast } from '../ui/toast';

const { orderId } = defineProps<{ orderId: string }>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '店里可能没有人，工作人员收到后会尽快处理。着急的话请直接打电话。',
    note: '需要什么（选填）',
    example: '例如：请加一壶热水',
    submit: '呼叫工作人员',
    called: '已通知工作人员',
  },
  {
    text: 'There may be nobody on site, but staff are alerted at once. If it is urgent, please phone.',
    note: 'What do you need? (optional)',
    example: 'Such as: more hot water',
    submit: 'Alert the staff',
    called: 'The staff have been alerted',
  },
);

const note = ref('');

async function call(): Promise<void> {
  const body = { note: note.value.trim() || undefined };
  await unwrap(api.POST('/orders/{id}/call-service', { ...at(orderId), body }));
  emit('done');
  toast(t.called);
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="call">
    <p class="muted">{{ t.text }}</p>
    <NoteField v-model="note" :label="t.note" :placeholder="t.example" />
  </SubmitForm>
  <CallLink class="muted centred" />
</template>
