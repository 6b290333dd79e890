<script setup lang="ts">
import { NButton } from 'naive-ui';
import { words } from '../words';

defineProps<{ busy: boolean; unsaved: boolean }>();
defineEmits<{ save: [] }>();
</script>

<template>
  <footer class="row" :class="{ unsaved }">
    <NButton type="primary" class="save" :loading="busy" @click="$emit('save')">{{ words.save }}</NButton>
    <slot />
  </footer>
</template>

<style scoped>
footer {
  margin: -12px 0;
  padding: 12px 0;
}

/* It lies over the form only while there is something to save. */
.unsaved {
  position: sticky;
  bottom: 0;
  z-index: 2;
  background: var(--paper);
}

.save {
  min-width: 110px;
}
</style>
