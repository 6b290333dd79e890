<script setup lang="ts">
import { NDatePicker } from 'naive-ui';
import { DATE_PICKER } from '../ui/datePicker';
import { vNamed } from '../ui/spokenNames';
import FormField from './FormField.vue';

/** A local day that may be left blank. */
const date = defineModel<string | undefined>({ required: true });
defineProps<{ label: string; placeholder: string }>();
</script>

<template>
  <FormField v-slot="{ status }" :label="label">
    <NDatePicker
      v-named="label"
      v-bind="DATE_PICKER"
      :formatted-value="date ?? null"
      :placeholder="placeholder"
      :status="status"
      clearable
      @update:formatted-value="(picked: string | null) => (date = picked ?? undefined)"
    />
  </FormField>
</template>
