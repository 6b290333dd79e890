<script setup lang="ts">
import { uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { showImagePreview } from '../ui/vant';

const { photos } = defineProps<{ photos: string[] }>();

const t = defineMessages({ photo: (number: number) => `照片 ${number}` }, { photo: (number) => `Photo ${number}` });

const enlarge = (index: number) =>
  showImagePreview(
    photos.map((id) => uploadUrl(id)),
    index,
  );
</script>

<template>
  <div v-if="photos.length > 0" class="strip">
    <button v-for="(id, index) in photos" :key="id" @click="enlarge(index)">
      <img :src="uploadUrl(id, 'small')" :alt="t.photo(index + 1)" loading="lazy" />
    </button>
  </div>
</template>

<style scoped>
button {
  flex: 1 0 156px;
}

img {
  display: block;
  width: 100%;
  height: 112px;
  border-radius: 12px;
  background: var(--line);
  object-fit: cover;
}
</style>
