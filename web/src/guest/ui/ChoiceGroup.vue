<script setup lang="ts" generic="Value">
import { useTemplateRef } from 'vue';
import { useChoiceInView } from './useChoiceInView';

/** Without `columns`, the choices stand in one row that scrolls sideways. */
defineProps<{
  label: string;
  choices: { value: Value; text: string; hint?: string; disabled?: boolean }[];
  columns?: number;
  disabled?: boolean;
}>();
const chosen = defineModel<Value>();

useChoiceInView(useTemplateRef<HTMLElement>('group'));
</script>

<template>
  <div
    ref="group"
    :class="columns ? 'grid' : 'strip'"
    :style="{ '--columns': columns }"
    role="group"
    :aria-label="label"
  >
    <button
      v-for="({ value, text, hint, disabled: unavailable }, index) in choices"
      :key="index"
      type="button"
      class="choice"
      :aria-pressed="value === chosen"
      :disabled="disabled || unavailable"
      @click="chosen = value"
    >
      <strong>{{ text }}</strong> <small v-if="hint">{{ hint }}</small>
    </button>
  </div>
</template>

<style scoped>
.grid {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 6px;
}

button {
  min-height: 40px;
  padding: 8px 6px;
  font-size: 14px;
  line-height: 1.35;
}

.strip button {
  flex: none;
  padding: 8px 14px;
}

strong {
  font-weight: 600;
}

small {
  display: block;
  font-size: 12px;
  opacity: 0.8;
}
</style>
