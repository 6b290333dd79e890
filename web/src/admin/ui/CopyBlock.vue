<!-- Text to paste somewhere else, shown whole. -->
<script setup lang="ts">
import CopyButton from './CopyButton.vue';

defineProps<{ text: string }>();
</script>

<template>
  <div class="block">
    <pre>{{ text }}</pre>
    <CopyButton :text="text" />
  </div>
</template>

<style scoped>
.block {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 16px;
  padding: 12px 14px;
  border-radius: 8px;
  background: var(--paper);
}

pre {
  margin: 0;
  font-size: 13px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
