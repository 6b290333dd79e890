<script setup lang="ts">
import { NTimePicker } from 'naive-ui';
import FormField from './FormField.vue';

/** "HH:MM" */
const value = defineModel<string>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <FormField v-slot="{ status }" :label="label">
    <NTimePicker
      :formatted-value="value"
      format="HH:mm"
      :status="status"
      :actions="['confirm']"
      @update:formatted-value="(time: string | null) => (value = time ?? value)"
    />
  </FormField>
</template>
