<script setup lang="ts">
import TimePicker from '../ui/TimePicker.vue';
import FormField from './FormField.vue';

/** "HH:MM" */
const value = defineModel<string>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <FormField v-slot="{ status }" :label="label">
    <TimePicker v-model="value" :label="label" :status="status" />
  </FormField>
</template>
