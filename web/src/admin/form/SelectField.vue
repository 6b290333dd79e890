<script setup lang="ts" generic="T extends string | string[] | null">
import { NSelect } from 'naive-ui';
import FormField from './FormField.vue';

const value = defineModel<T>({ required: true });
const { placeholder = '' } = defineProps<{
  label: string;
  options: { value: string; label: string }[];
  placeholder?: string;
  disabled?: boolean;
  searchable?: boolean;
  /** Also accepts whatever is typed. */
  freeText?: boolean;
}>();
</script>

<template>
  <FormField v-slot="{ status }" :label="label" :empty="!value?.length">
    <NSelect
      v-model:value="value"
      :options="options"
      :multiple="Array.isArray(value)"
      :filterable="searchable || freeText"
      :tag="freeText"
      :disabled="disabled"
      :status="status"
      :input-props="{ 'aria-label': label }"
      :placeholder="placeholder"
      :consistent-menu-width="searchable"
    />
  </FormField>
</template>
