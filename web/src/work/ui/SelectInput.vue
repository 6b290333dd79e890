<script setup lang="ts">
import type { Option } from '../../staff/field';

const value = defineModel<string>({ required: true });
defineProps<{ options: Option[] }>();
</script>

<template>
  <select v-model="value" class="control">
    <option v-for="option in options" :key="option.value" :value="option.value">{{ option.label }}</option>
  </select>
</template>
