<script setup lang="ts">
import PictureField from '../form/PictureField.vue';
import GoodsPhoto from './GoodsPhoto.vue';
import { t } from './goodsWording';

const photo = defineModel<string | undefined>({ required: true });
/** `fallback` is what guests see while none is chosen. */
defineProps<{ fallback?: string | null }>();
</script>

<template>
  <PictureField v-model="photo" :label="t.photo" field="photo" :choose="t.choosePhoto">
    <GoodsPhoto :photo="photo ?? fallback" :alt="t.photo" :size="64" />
  </PictureField>
</template>
