<script setup lang="ts">
import LineIcon from '../../shared/LineIcon.vue';

defineProps<{ label: string }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <div class="search-box row">
    <LineIcon class="muted" name="search" />
    <input v-model="text" class="grow" type="search" maxlength="100" :aria-label="label" :placeholder="label" />
    <slot />
  </div>
</template>

<style scoped>
.search-box {
  height: 48px;
  padding: 0 14px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--card);
}

.search-box:focus-within {
  border-color: var(--green);
}

input {
  height: 100%;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
  font-size: 16px;
  appearance: none;
}

input::placeholder {
  color: var(--muted);
}
</style>
