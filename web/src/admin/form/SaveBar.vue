<script setup lang="ts">
import { NButton } from 'naive-ui';
import { words } from '../words';

defineProps<{ busy: boolean }>();
defineEmits<{ save: [] }>();
</script>

<template>
  <footer class="row">
    <NButton type="primary" class="save" :loading="busy" @click="$emit('save')">{{ words.save }}</NButton>
    <slot />
  </footer>
</template>

<style scoped>
footer {
  position: sticky;
  bottom: 0;
  z-index: 2;
  margin: -12px 0;
  padding: 12px 0;
  background: var(--paper);
}

.save {
  min-width: 110px;
}
</style>
