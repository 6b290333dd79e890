<script setup lang="ts">
import { uploadUrl } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';

const { width = 36 } = defineProps<{ cover?: string | null; alt?: string; width?: number }>();
</script>

<template>
  <span class="cover" :style="{ width: `${width}px` }">
    <img v-if="cover" :src="uploadUrl(cover, 'small')" :alt="alt ?? ''" />
    <LineIcon v-else name="book" :size="width / 2" />
  </span>
</template>

<style scoped>
.cover {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  aspect-ratio: 3 / 4;
  border-radius: 4px;
  background: var(--paper);
  color: var(--faint);
  overflow: hidden;
}

img {
  width: 100%;
  height: 100%;
  object-fit: cover;
}
</style>
