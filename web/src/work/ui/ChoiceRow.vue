<script setup lang="ts">
import type { Option } from '../../staff/field';

defineProps<{ options: (Option & { lang?: string })[]; chosen: string[] }>();
defineEmits<{ choose: [value: string] }>();
</script>

<template>
  <div class="choices">
    <button
      v-for="{ value, label, lang } in options"
      :key="value"
      type="button"
      class="choice"
      :lang="lang"
      :aria-pressed="chosen.includes(value)"
      @click="$emit('choose', value)"
    >
      {{ label }}
    </button>
  </div>
</template>

<style scoped>
.choices {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}

button {
  flex: 1 1 auto;
  min-height: 40px;
  padding: 0 8px;
  font-size: 14px;
}

button[aria-pressed='false'] {
  background: var(--card);
}
</style>
