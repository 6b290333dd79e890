<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';

defineProps<{ disabled: boolean }>();
const emit = defineEmits<{ digit: [digit: string]; erase: []; clear: [] }>();

const t = defineMessages({ clear: '清空', erase: '删除' }, { clear: 'Clear', erase: 'Delete' });
</script>

<template>
  <fieldset :disabled="disabled">
    <div class="keys">
      <button v-for="digit in '123456789'" :key="digit" @click="emit('digit', digit)">{{ digit }}</button>
      <button class="minor" @click="emit('clear')">{{ t.clear }}</button>
      <button @click="emit('digit', '0')">0</button>
      <button class="minor" :aria-label="t.erase" @click="emit('erase')"><LineIcon name="erase" /></button>
    </div>
  </fieldset>
</template>

<style scoped>
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}

.keys {
  display: grid;
  grid-auto-rows: 4.5em;
  grid-template-columns: repeat(3, 6em);
  gap: 0.6em;
}

button {
  display: grid;
  place-items: center;
  border-radius: 0.4em;
  background: var(--card);
  box-shadow: 0 1px 3px rgb(29 38 35 / 12%);
  color: var(--ink);
  font-size: 2em;
  font-weight: 600;
}

button:active {
  background: var(--green-soft);
}

button:disabled {
  color: var(--faint);
}

.minor {
  border-radius: 0.8em;
  background: none;
  box-shadow: none;
  color: var(--muted);
  font-size: 1em;
}

svg {
  width: 1.9em;
  height: 1.9em;
}
</style>
