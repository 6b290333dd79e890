<script setup lang="ts">
import { NInputNumber } from 'naive-ui';
import { computed } from 'vue';
import FormField from './FormField.vue';

const value = defineModel<number | null | undefined>({ required: true });
const {
  min = 0,
  decimals = 0,
  placeholder = '',
} = defineProps<{
  label: string;
  prefix?: string;
  unit?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  decimals?: number;
}>();

// Rounding here, rather than through the input's `precision`, lets the value follow each key press.
const shown = computed({
  get: () => value.value ?? null,
  set: (next) => (value.value = next === null ? undefined : Number(next.toFixed(decimals))),
});
</script>

<template>
  <FormField v-slot="{ status }" :label="label" :empty="shown === null">
    <NInputNumber
      v-model:value="shown"
      :status="status"
      :min="min"
      :max="max"
      :show-button="false"
      :placeholder="placeholder"
      :input-props="{ 'aria-label': label, inputmode: 'decimal' }"
    >
      <template v-if="prefix" #prefix>
        <span class="muted">{{ prefix }}</span>
      </template>
      <template v-if="unit" #suffix>
        <span class="muted">{{ unit }}</span>
      </template>
    </NInputNumber>
  </FormField>
</template>
