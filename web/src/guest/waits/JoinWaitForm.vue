<script setup lang="ts">
import { useRouter } from 'vue-router';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { requireSignIn } from '../account/signIn';
import SubmitForm from '../ui/SubmitForm.vue';

const { wanted } = defineProps<{ wanted?: { space_id: string; start: string; end: string } }>();

const t = defineMessages({ join: '候补这个时段' }, { join: 'Wait for this time' });

const router = useRouter();

async function join(): Promise<void> {
  if (!(await requireSignIn()) || !wanted) return;
  const { space_id, start, end } = wanted;
  await unwrap(api.POST('/waits', { body: { space_id, start, end } }));
  await router.push('/waits');
}
</script>

<template>
  <SubmitForm :label="t.join" :act="join" :disabled="!wanted" />
</template>
