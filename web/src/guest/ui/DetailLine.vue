<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';

defineProps<{ icon: IconName }>();
</script>

<template>
  <p class="muted">
    <LineIcon :name="icon" :size="15" />
    <span><slot /></span>
  </p>
</template>

<style scoped>
p {
  display: flex;
  gap: 7px;
}

svg {
  margin-top: 2px;
}
</style>
