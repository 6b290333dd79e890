<script setup lang="ts">
// A short form in a dialog, which closes once `save` succeeds.
import { NButton, NModal } from 'naive-ui';
import { words } from '../words';
import { useForm } from './form';
import FormError from './FormError.vue';

const props = defineProps<{
  title: string;
  action?: string;
  save: () => Promise<unknown>;
  /** As for `useForm`. */
  fieldOfCode?: Record<string, string>;
}>();
const emit = defineEmits<{ close: [] }>();
const { busy, submit } = useForm(props.fieldOfCode);

async function saveAndClose(): Promise<void> {
  await props.save();
  emit('close');
}
</script>

<template>
  <NModal show preset="dialog" :show-icon="false" :title="title" @update:show="emit('close')">
    <form class="stack" @submit.prevent="submit(saveAndClose)">
      <slot />
      <FormError />
      <div class="row">
        <NButton type="primary" attr-type="submit" :loading="busy">{{ action ?? words.save }}</NButton>
        <NButton @click="emit('close')">{{ words.cancel }}</NButton>
      </div>
    </form>
  </NModal>
</template>

<style scoped>
form {
  padding-top: 8px;
}
</style>
