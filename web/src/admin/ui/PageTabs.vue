<script setup lang="ts">
/** Sister pages, as labels by path. */
defineProps<{ pages: Record<string, string> }>();
</script>

<template>
  <div class="tabs">
    <RouterLink v-for="(label, path) in pages" :key="path" :to="path">{{ label }}</RouterLink>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 28px;
  border-bottom: 1px solid var(--line);
}

a {
  margin-bottom: -1px;
  padding-bottom: 9px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
}

a:hover {
  color: var(--green);
  text-decoration: none;
}

a[aria-current] {
  border-color: var(--green);
  color: var(--green);
  font-weight: 600;
}
</style>
