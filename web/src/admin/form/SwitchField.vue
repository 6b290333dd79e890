<script setup lang="ts">
import { NSwitch } from 'naive-ui';
import FormField from './FormField.vue';

const value = defineModel<boolean>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <FormField :label="label" class="beside">
    <NSwitch v-model:value="value" :aria-label="label" />
  </FormField>
</template>
