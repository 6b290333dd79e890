<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import { reactive, ref } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import NewPasswordFields from '../auth/NewPasswordFields.vue';
import { useForm } from '../form/form';
import FormError from '../form/FormError.vue';
import TextField from '../form/TextField.vue';
import PanelCard from '../ui/PanelCard.vue';

const emit = defineEmits<{ changed: [] }>();

const t = defineMessages(
  { title: '修改密码', current: '当前密码', next: '新密码', changed: '密码已修改' },
  { title: 'Change password', current: 'Current password', next: 'New password', changed: 'Password changed' },
);

const message = useMessage();
const { busy, submit } = useForm({ wrong_password: 'current_password' });
const passwords = reactive({ current_password: '', new_password: '' });
/** Keys the form, so that each change leaves it blank, the repeated password included. */
const changes = ref(0);

async function change(): Promise<void> {
  await unwrap(api.PUT('/admin/me/password', { body: passwords }));
  Object.assign(passwords, { current_password: '', new_password: '' });
  changes.value++;
  message.success(t.changed);
  emit('changed');
}
</script>

<template>
  <PanelCard :title="t.title">
    <form :key="changes" class="stack" @submit.prevent="submit(change)">
      <TextField
        v-model="passwords.current_password"
        :label="t.current"
        field="current_password"
        autocomplete="current-password"
        required
      />
      <NewPasswordFields v-model="passwords.new_password" :label="t.next" field="new_password" />
      <FormError />
      <NButton type="primary" attr-type="submit" :loading="busy">{{ t.title }}</NButton>
    </form>
  </PanelCard>
</template>
