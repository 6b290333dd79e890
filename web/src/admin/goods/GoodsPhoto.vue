<script setup lang="ts">
import { uploadUrl } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';

const { size = 40 } = defineProps<{ photo?: string | null; alt?: string; size?: number }>();
</script>

<template>
  <span class="photo" :style="{ width: `${size}px`, height: `${size}px` }">
    <img v-if="photo" :src="uploadUrl(photo, 'small')" :alt="alt ?? ''" loading="lazy" />
    <LineIcon v-else name="goods" :size="size / 2" />
  </span>
</template>

<style scoped>
.photo {
  display: grid;
  flex: none;
  place-items: center;
  overflow: hidden;
  border-radius: 8px;
  background: var(--paper);
  color: var(--faint);
}

img {
  width: inherit;
  height: inherit;
  object-fit: cover;
}
</style>
