<script setup lang="ts">
import { ref } from 'vue';
import { uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import PhotoViewer from './PhotoViewer.vue';

defineProps<{ photos: string[]; removable?: boolean }>();
defineEmits<{ remove: [photo: string] }>();

const t = defineMessages(
  { photo: (number: number) => `照片 ${number}`, remove: (number: number) => `删除照片 ${number}` },
  { photo: (number) => `Photo ${number}`, remove: (number) => `Remove photo ${number}` },
);

const enlarged = ref<number>();
</script>

<template>
  <div class="photos">
    <div v-for="(photo, index) in photos" :key="photo" class="tile">
      <button type="button" @click="enlarged = index">
        <img :src="uploadUrl(photo, 'small')" :alt="t.photo(index + 1)" />
      </button>
      <button
        v-if="removable"
        type="button"
        class="remove"
        :aria-label="t.remove(index + 1)"
        @click="$emit('remove', photo)"
      >
        <LineIcon name="close" :size="16" />
      </button>
    </div>
    <slot />
    <PhotoViewer v-model="enlarged" :photos="photos" />
  </div>
</template>

<style scoped>
.photos {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  grid-auto-rows: 100px;
  gap: 8px;
}

.tile {
  position: relative;
}

button,
img {
  width: 100%;
  height: 100%;
  border-radius: 10px;
  object-fit: cover;
}

.remove {
  position: absolute;
  top: 4px;
  right: 4px;
  display: grid;
  place-items: center;
  width: 30px;
  height: 30px;
  border-radius: 50%;
  background: var(--van-overlay-background);
  color: var(--card);
}
</style>
