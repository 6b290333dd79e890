<!-- Fields with their one button. A refusal shows above it, and what was typed stays. -->
<script setup lang="ts">
import { watch } from 'vue';
import { useAction } from '../../shared/useAction';
import ErrorNotice from './ErrorNotice.vue';
import { VanButton } from './vant';

const { act, entry } = defineProps<{
  label: string;
  act: () => Promise<unknown>;
  disabled?: boolean;
  quiet?: boolean;
  /** What a refusal is about. Once this changes, the refusal goes. */
  entry?: string;
}>();

const { run, busy, error } = useAction(() => act());
watch(
  () => entry,
  () => (error.value = undefined),
);
</script>

<template>
  <form class="stack" @submit.prevent="run">
    <slot />
    <ErrorNotice :error="error" />
    <VanButton :type="quiet ? 'default' : 'primary'" native-type="submit" :disabled="disabled" :loading="busy">
      {{ label }}
    </VanButton>
  </form>
</template>
