<!-- Photos that are uploaded as they are taken. `busy` tells the form around it to wait. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useAction } from '../../shared/useAction';
import PhotoGrid from './PhotoGrid.vue';
import ErrorNotice from './ErrorNotice.vue';
import { VanLoading } from './vant';

const { store } = defineProps<{
  most: number;
  /** Resolves to nothing if the user thought better of it. */
  store: (file: File) => Promise<{ id: string } | undefined>;
  cameraOnly?: boolean;
}>();
const photos = defineModel<string[]>({ required: true });
const busy = defineModel<boolean>('busy');

const t = defineMessages({ add: '添加照片' }, { add: 'Add photo' });

const adding = useAction(async ({ target }: Event) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [file] = target.files ?? [];
  // Else the same photo could not be chosen again after a failure.
  target.value = '';
  if (!file) return;
  busy.value = true;
  const stored = await store(file).finally(() => (busy.value = false));
  if (stored) photos.value = [...new Set([...photos.value, stored.id])];
});
</script>

<template>
  <PhotoGrid class="small-tiles" :photos removable @remove="photos = photos.filter((photo) => photo !== $event)">
    <div v-if="adding.busy.value" class="camera"><VanLoading /></div>
    <label v-else-if="photos.length < most" class="camera">
      <LineIcon name="camera" :size="22" />{{ t.add }}
      <input type="file" accept="image/*" :capture="cameraOnly ? 'environment' : undefined" @change="adding.run" />
    </label>
  </PhotoGrid>
  <ErrorNotice :error="adding.error.value" />
</template>

<style scoped>
.photos.small-tiles {
  grid-template-columns: repeat(auto-fill, minmax(72px, 1fr));
  grid-auto-rows: 68px;
}

.camera {
  position: relative;
  display: grid;
  place-content: center;
  justify-items: center;
  border: 1px dashed var(--green);
  border-radius: 10px;
  color: var(--green);
  font-size: 12px;
}

input {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
}
</style>
