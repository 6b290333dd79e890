<script setup lang="ts">
import { NInput } from 'naive-ui';
import FormField from './FormField.vue';

const value = defineModel<string>({ required: true });
const { placeholder = '', maxlength = 200 } = defineProps<{
  label: string;
  placeholder?: string;
  maxlength?: number;
  /** For text of several lines. */
  rows?: number;
  disabled?: boolean;
  autocomplete?: 'name' | 'username' | 'current-password' | 'new-password' | 'one-time-code';
}>();
</script>

<template>
  <FormField v-slot="{ status }" :label="label" :empty="!value.trim()">
    <NInput
      v-model:value="value"
      :rows="rows"
      :disabled="disabled"
      :type="rows ? 'textarea' : autocomplete?.endsWith('password') ? 'password' : 'text'"
      show-password-on="click"
      :status="status"
      :placeholder="placeholder"
      :maxlength="maxlength"
      :input-props="{ 'aria-label': label, autocomplete: autocomplete ?? 'off' }"
    />
  </FormField>
</template>
