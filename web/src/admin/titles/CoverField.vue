<script setup lang="ts">
import { NButton } from 'naive-ui';
import { messageOf, upload } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import FormField from '../form/FormField.vue';
import FileButton from '../ui/FileButton.vue';
import { words } from '../words';
import BookCover from './BookCover.vue';
import { t } from './titleWording';

const cover = defineModel<string | undefined>({ required: true });
const { busy, error, run } = useAction(async (file: File) => (cover.value = (await upload(file)).id));
</script>

<template>
  <FormField :label="t.cover" field="cover" :complaint="busy ? t.uploading : undefined">
    <div class="row">
      <BookCover :cover="cover" :alt="t.cover" :width="84" />
      <FileButton accept="image/jpeg,image/png,image/webp" :loading="busy" @pick="([file]) => run(file)">
        {{ t.chooseCover }}
      </FileButton>
      <NButton v-if="cover" quaternary @click="cover = undefined">{{ words.remove }}</NButton>
    </div>
    <p v-if="error" class="refusal small" role="alert">{{ messageOf(error) }}</p>
  </FormField>
</template>

<style scoped>
.refusal {
  color: var(--red);
}
</style>
