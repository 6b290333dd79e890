<!-- One uploaded picture, which the slot shows. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import { messageOf, upload } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import FileButton from '../ui/FileButton.vue';
import { words } from '../words';
import FormField from './FormField.vue';

const picture = defineModel<string | undefined>({ required: true });
defineProps<{ label: string; choose: string }>();

const t = defineMessages(
  { uploading: '图片还在上传，请稍等再保存' },
  { uploading: 'Wait for the picture to upload, then save' },
);

const { busy, error, run } = useAction(async (file: File) => (picture.value = (await upload(file)).id));
</script>

<template>
  <FormField :label="label" :complaint="busy ? t.uploading : undefined">
    <div class="row">
      <slot />
      <FileButton accept="image/jpeg,image/png,image/webp" :loading="busy" @pick="([file]) => run(file)">
        {{ choose }}
      </FileButton>
      <NButton v-if="picture" quaternary @click="picture = undefined">{{ words.remove }}</NButton>
    </div>
    <p v-if="error" class="refusal small" role="alert">{{ messageOf(error) }}</p>
  </FormField>
</template>

<style scoped>
.refusal {
  color: var(--red);
}
</style>
