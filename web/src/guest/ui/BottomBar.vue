<script setup lang="ts">
defineProps<{ height: number }>();
</script>

<template>
  <footer :style="{ '--height': `${height}px` }">
    <div class="bar row"><slot /></div>
  </footer>
</template>

<style scoped>
/* The footer keeps the end of the page clear of the bar that floats over it. */
footer,
.bar {
  min-height: calc(var(--height) + env(safe-area-inset-bottom));
}

.bar {
  position: fixed;
  inset: auto 0 0;
  z-index: 2;
  max-width: var(--column);
  margin: 0 auto;
  padding: 0 16px env(safe-area-inset-bottom);
  border-top: 1px solid var(--line);
  background: var(--card);
}
</style>
