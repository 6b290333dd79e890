<!-- A choice between options that each need a line of their own, such as search results. -->
<script setup lang="ts">
import { useId } from 'vue';
import type { Option } from './field';

const value = defineModel<string>({ required: true });
defineProps<{ options: Option[] }>();
const group = useId();
</script>

<template>
  <div class="options">
    <label v-for="option in options" :key="option.value" :class="{ chosen: option.value === value }">
      <input v-model="value" type="radio" :name="group" :value="option.value" />
      <span>{{ option.label }}</span>
    </label>
  </div>
</template>

<style scoped>
.options {
  display: grid;
  gap: 6px;
}

label {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 9px 12px;
  border: 1px solid var(--line);
  border-radius: 10px;
  cursor: pointer;
}

input {
  flex: none;
  margin: 0;
  accent-color: var(--green);
}

.chosen {
  border-color: var(--green);
  background: var(--green-soft);
}
</style>
