<script setup lang="ts">
// The frame of a form that edits the one record of its kind, and so stays open once saved, unless the checklist led here.
import { useMessage } from 'naive-ui';
import { useRoute, useRouter } from 'vue-router';
import { words } from '../words';
import { useForm } from './form';
import FormError from './FormError.vue';
import MergeNotice from './MergeNotice.vue';
import SaveBar from './SaveBar.vue';
import type { Edit } from './useEdit';
import { useUnsavedWarning } from './useUnsavedWarning';

const props = defineProps<{ edit: Edit; save: () => Promise<unknown> }>();
const route = useRoute();
const router = useRouter();
const message = useMessage();
const { busy, submit } = useForm();
const { unsaved, markSaved } = useUnsavedWarning(() => props.edit.draft);

async function saveAndTell(): Promise<void> {
  await props.save();
  markSaved();
  message.success(words.saved);
  if (route.query.guided) await router.push('/');
}
</script>

<template>
  <div class="stack narrow">
    <MergeNotice :edit="edit" />
    <FormError />
    <slot />
    <SaveBar :busy="busy" :unsaved="unsaved" @save="submit(saveAndTell)" />
  </div>
</template>
