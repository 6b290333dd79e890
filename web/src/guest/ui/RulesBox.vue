<script setup lang="ts">
import type { IconName } from '../../shared/LineIcon.vue';
import DetailLine from './DetailLine.vue';

/** A rule without text does not apply, and is left out. */
defineProps<{ rules: [icon: IconName, text: string][] }>();
</script>

<template>
  <div class="rules">
    <DetailLine v-for="[icon, text] in rules.filter(([, text]) => text)" :key="text" :icon="icon">{{
      text
    }}</DetailLine>
  </div>
</template>

<style scoped>
.rules {
  display: grid;
  gap: 6px;
  padding: 12px;
  border-radius: 10px;
  background: var(--paper);
}
</style>
