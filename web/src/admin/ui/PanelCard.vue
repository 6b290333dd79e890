<script setup lang="ts">
/** `flush` lets a table or a list reach the edges. */
defineProps<{ title?: string; hint?: string; flush?: boolean }>();
</script>

<template>
  <section class="panel" :aria-label="title">
    <header v-if="title" class="spread">
      <div>
        <h2>{{ title }}</h2>
        <p v-if="hint" class="muted small">{{ hint }}</p>
      </div>
      <slot name="action" />
    </header>
    <div :class="flush ? 'flush' : 'body stack'"><slot /></div>
  </section>
</template>

<style scoped>
.panel {
  min-width: 0;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--card);
  overflow: hidden;
}

header {
  padding: 18px 22px;
}

h2 {
  font-size: 16px;
  font-weight: 600;
}

.body {
  padding: 22px;
}

header + .body {
  padding-top: 0;
}

.body:empty {
  display: none;
}

.flush {
  overflow-x: auto;
}

@media (max-width: 640px) {
  header {
    flex-wrap: wrap;
    gap: 8px 16px;
  }
}
</style>
