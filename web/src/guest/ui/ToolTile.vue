<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';

defineProps<{ icon: IconName; label: string }>();
</script>

<template>
  <button><LineIcon :name="icon" :size="24" />{{ label }}</button>
</template>

<style scoped>
button {
  display: grid;
  align-content: start;
  justify-items: center;
  gap: 4px;
  padding: 10px 2px;
  font-size: 13px;
  line-height: 1.25;
}

/* A lone tile would be lost in its card. */
button:only-of-type {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 8px;
  font-size: 15px;
}

svg {
  color: var(--green);
}
</style>
