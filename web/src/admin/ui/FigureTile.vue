<script setup lang="ts">
defineProps<{ label: string; value: string; note?: string }>();
</script>

<template>
  <div role="group" :aria-label="label">
    <p class="muted">{{ label }}</p>
    <p class="headline figure">{{ value }}</p>
    <p v-if="note" class="muted small">{{ note }}</p>
  </div>
</template>
