<script setup lang="ts">
// The frame of a form that edits the one record of its kind, and so stays open once saved.
import { useMessage } from 'naive-ui';
import { words } from '../words';
import { useForm } from './form';
import FormError from './FormError.vue';
import MergeNotice from './MergeNotice.vue';
import SaveBar from './SaveBar.vue';
import type { Edit } from './useEdit';
import { useUnsavedWarning } from './useUnsavedWarning';

const props = defineProps<{ edit: Edit; save: () => Promise<unknown> }>();
const message = useMessage();
const { busy, submit } = useForm();
const markSaved = useUnsavedWarning(() => props.edit.draft);

async function saveAndStay(): Promise<void> {
  await props.save();
  markSaved();
  message.success(words.saved);
}
</script>

<template>
  <div class="stack narrow">
    <MergeNotice :edit="edit" />
    <FormError />
    <slot />
    <SaveBar :busy="busy" @save="submit(saveAndStay)" />
  </div>
</template>
