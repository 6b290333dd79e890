<script setup lang="ts">
import type { Tone } from './tone';

defineProps<{ label: string; tone: Tone }>();
</script>

<template>
  <span class="tag" :class="`tone-${tone}`">{{ label }}</span>
</template>

<style scoped>
.tag {
  display: inline-block;
  padding: 2px 10px;
  border-radius: 99px;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 12.5px;
  font-weight: 500;
  white-space: nowrap;
}
</style>
