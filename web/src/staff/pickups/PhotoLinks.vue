<!-- Small photos, each of which opens at full size. -->
<script setup lang="ts">
import { uploadUrl } from '../../shared/api';
import { t } from './pickupWording';

defineProps<{ photos: string[] }>();
</script>

<template>
  <div class="photos">
    <a v-for="(photo, index) in photos" :key="photo" :href="uploadUrl(photo)" target="_blank" rel="noopener">
      <img :src="uploadUrl(photo, 'small')" :alt="t.photo(index + 1)" />
    </a>
  </div>
</template>

<style scoped>
.photos {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

img {
  display: block;
  width: 72px;
  height: 72px;
  border-radius: 8px;
  object-fit: cover;
}
</style>
