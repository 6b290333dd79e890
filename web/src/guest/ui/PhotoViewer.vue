<!-- Photos at the size of the screen, to swipe through. -->
<script setup lang="ts">
import { uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { VanImagePreview } from './vant';

/** The place of the photo that was tapped. Undefined while none is enlarged. */
const enlarged = defineModel<number | undefined>({ required: true });
defineProps<{ photos: string[] }>();

const t = defineMessages({ photo: '放大的照片', close: '关闭' }, { photo: 'Enlarged photo', close: 'Close' });
</script>

<template>
  <VanImagePreview
    :show="enlarged !== undefined"
    :images="photos.map((photo) => uploadUrl(photo))"
    :start-position="enlarged"
    :aria-label="t.photo"
    :overlay-props="{ 'aria-label': t.close }"
    teleport="body"
    @update:show="enlarged = undefined"
  >
    <template #image="{ src, style, onLoad }"><img :src :style :alt="t.photo" @load="onLoad" /></template>
  </VanImagePreview>
</template>

<style scoped>
img {
  display: block;
  width: 100%;
  max-height: 100vh;
  object-fit: contain;
}
</style>
