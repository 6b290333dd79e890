<script setup lang="ts">
import { ref } from 'vue';
import { uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import PhotoViewer from '../ui/PhotoViewer.vue';

defineProps<{ photos: string[] }>();

const t = defineMessages({ photo: (number: number) => `照片 ${number}` }, { photo: (number) => `Photo ${number}` });

const enlarged = ref<number>();
</script>

<template>
  <div v-if="photos.length > 0" class="strip">
    <button v-for="(id, index) in photos" :key="id" @click="enlarged = index">
      <img :src="uploadUrl(id, 'small')" :alt="t.photo(index + 1)" loading="lazy" />
    </button>
    <PhotoViewer v-model="enlarged" :photos="photos" />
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
