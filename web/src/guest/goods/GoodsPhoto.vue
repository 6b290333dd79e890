<script setup lang="ts">
import { ref } from 'vue';
import { uploadUrl } from '../../shared/api';
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';

/** `icon` stands in for a photo that is missing or does not load. */
const { icon = 'goods' } = defineProps<{ photo?: string | null; size: number; icon?: IconName }>();

const broken = ref(false);
</script>

<template>
  <span class="photo" :style="{ width: `${size}px`, height: `${size}px` }">
    <img v-if="photo && !broken" :src="uploadUrl(photo, 'small')" alt="" loading="lazy" @error="broken = true" />
    <LineIcon v-else :name="icon" :size="size * 0.42" />
  </span>
</template>

<style scoped>
.photo {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  overflow: hidden;
  border-radius: 10px;
  background: var(--paper);
  color: var(--faint);
}

img {
  width: 100%;
  height: 100%;
  object-fit: cover;
}
</style>
