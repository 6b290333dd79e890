<script setup lang="ts">
import type { IconName } from '../../shared/LineIcon.vue';
import DetailLine from './DetailLine.vue';

defineProps<{ rules: [icon: IconName, text: string][] }>();
</script>

<template>
  <div class="rules">
    <DetailLine v-for="[icon, text] in rules" :key="text" :icon="icon">{{ text }}</DetailLine>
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
