<script setup lang="ts">
import { NButton } from 'naive-ui';
import { messageOf, upload } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import FormField from '../form/FormField.vue';
import FileButton from '../ui/FileButton.vue';
import { words } from '../words';
import GoodsPhoto from './GoodsPhoto.vue';
import { t } from './goodsWording';

const photo = defineModel<string | undefined>({ required: true });
/** `fallback` is what guests see while none is chosen. */
defineProps<{ fallback?: string | null }>();
const { busy, error, run } = useAction(async (file: File) => (photo.value = (await upload(file)).id));
</script>

<template>
  <FormField :label="t.photo" field="photo" :complaint="busy ? t.uploading : undefined">
    <div class="row">
      <GoodsPhoto :photo="photo ?? fallback" :alt="t.photo" :size="64" />
      <FileButton accept="image/jpeg,image/png,image/webp" :loading="busy" @pick="([file]) => run(file)">
        {{ t.choosePhoto }}
      </FileButton>
      <NButton v-if="photo" quaternary @click="photo = undefined">{{ words.remove }}</NButton>
    </div>
    <p v-if="error" class="refusal small" role="alert">{{ messageOf(error) }}</p>
  </FormField>
</template>

<style scoped>
.refusal {
  color: var(--red);
}
</style>
