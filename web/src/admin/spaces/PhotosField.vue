<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref } from 'vue';
import { messageOf, upload, uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useAction } from '../../shared/useAction';
import FormField from '../form/FormField.vue';
import FileButton from '../ui/FileButton.vue';
import { words } from '../words';

const MOST_PHOTOS = 9;

/** Upload ids, the cover first. */
const photos = defineModel<string[]>({ required: true });

const t = defineMessages(
  {
    label: '照片',
    hint: `顾客选空间时会看到，第一张是封面。最多 ${MOST_PHOTOS} 张，手机拍的原图可以直接用。`,
    add: '添加照片',
    cover: '封面',
    makeCover: '设为封面',
    photo: (number: number) => `第 ${number} 张照片`,
    uploading: '照片还在上传，请稍等再保存',
    full: `最多只能放 ${MOST_PHOTOS} 张。`,
    refused: (name: string, why: string) => `“${name}”没有添加：${why}`,
  },
  {
    label: 'Photos',
    hint: `Guests see them when they choose a space, the first as its cover. Up to ${MOST_PHOTOS}, of any usual size.`,
    add: 'Add photos',
    cover: 'Cover',
    makeCover: 'Make cover',
    photo: (number) => `Photo ${number}`,
    uploading: 'Wait for the photos to upload, then save',
    full: `There is room for only ${MOST_PHOTOS}.`,
    refused: (name, why) => `“${name}” was not added. ${why}`,
  },
);

const refusals = ref<string[]>([]);

const { busy, run: add } = useAction(async (files: File[]) => {
  const added: string[] = [];
  refusals.value = [];
  for (const file of files) {
    try {
      if (photos.value.length + added.length < MOST_PHOTOS) added.push((await upload(file)).id);
      else refusals.value.push(t.refused(file.name, t.full));
    } catch (error) {
      refusals.value.push(t.refused(file.name, messageOf(error)));
    }
  }
  photos.value = [...new Set([...photos.value, ...added])];
});

const without = (id: string) => photos.value.filter((other) => other !== id);
</script>

<template>
  <FormField :label="t.label" field="photos" :hint="t.hint" :complaint="busy ? t.uploading : undefined">
    <div class="photos">
      <figure v-for="(id, index) in photos" :key="id">
        <img :src="uploadUrl(id, 'small')" :alt="t.photo(index + 1)" />
        <figcaption class="spread">
          <span v-if="index === 0" class="cover strong">{{ t.cover }}</span>
          <NButton v-else text size="tiny" type="primary" @click="photos = [id, ...without(id)]">
            {{ t.makeCover }}
          </NButton>
          <NButton text size="tiny" @click="photos = without(id)">{{ words.remove }}</NButton>
        </figcaption>
      </figure>
      <FileButton
        v-if="photos.length < MOST_PHOTOS"
        class="add"
        dashed
        multiple
        accept="image/jpeg,image/png,image/webp"
        :loading="busy"
        @pick="add"
      >
        <LineIcon name="plus" :size="16" />&nbsp;{{ t.add }}
      </FileButton>
    </div>
    <p v-for="(refusal, index) in refusals" :key="index" class="refusal small" role="alert">{{ refusal }}</p>
  </FormField>
</template>

<style scoped>
.photos {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
  gap: 12px;
}

figure {
  margin: 0;
}

figcaption {
  align-items: center;
  height: 20px;
}

.cover {
  font-size: 12px;
}

img,
.photos :deep(.add) {
  width: 100%;
  height: 105px;
  border-radius: 8px;
  object-fit: cover;
}

.refusal {
  color: var(--red);
}
</style>
