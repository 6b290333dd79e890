<!-- Fields with their one button. A refusal shows above it, and what was typed stays. -->
<script setup lang="ts">
import { useAction } from '../../shared/useAction';
import ErrorNotice from './ErrorNotice.vue';
import { VanButton } from './vant';

const { act } = defineProps<{ label: string; act: () => Promise<unknown>; disabled?: boolean; quiet?: boolean }>();

const { run, busy, error } = useAction(() => act());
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
