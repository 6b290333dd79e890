<script setup lang="ts">
import { computed } from 'vue';
import { currencySymbol, toMajor, toMinor } from '../../shared/money';
import NumberField from './NumberField.vue';

/** In fen, as the API has it. The owner sees and types yuan. */
const minor = defineModel<number | null | undefined>({ required: true });
defineProps<{ label: string }>();

const major = computed({
  get: () => (minor.value == null ? undefined : toMajor(minor.value)),
  set: (next) => (minor.value = next == null ? undefined : toMinor(next)),
});
</script>

<template>
  <NumberField v-model="major" :label="label" :prefix="currencySymbol()" :decimals="2" />
</template>
