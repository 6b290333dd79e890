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

svg {
  color: var(--green);
}
</style>
