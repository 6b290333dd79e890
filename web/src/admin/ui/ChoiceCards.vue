<script setup lang="ts" generic="T extends string">
// A choice between a few things that each need a sentence.
import { useId } from 'vue';

const value = defineModel<T>({ required: true });
defineProps<{ options: { value: string; label: string; about: string }[]; disabled?: boolean }>();
const group = useId();
</script>

<template>
  <div class="cards">
    <label v-for="option in options" :key="option.value" :class="{ chosen: option.value === value, disabled }">
      <input
        v-model="value"
        type="radio"
        :name="group"
        :value="option.value"
        :disabled="disabled"
        :aria-label="option.label"
      />
      <span class="strong">{{ option.label }}</span>
      <span class="muted small about">{{ option.about }}</span>
    </label>
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(var(--narrowest, 170px), 100%), 1fr));
  gap: 10px;
}

label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  align-items: center;
  gap: 2px 8px;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 10px;
  cursor: pointer;
}

input {
  margin: 0;
  accent-color: var(--green);
}

.about {
  grid-column: 2;
}

.chosen {
  border-color: var(--green);
  background: var(--green-soft);
}

.disabled {
  cursor: default;
}

.disabled:not(.chosen) {
  opacity: 0.5;
}
</style>
