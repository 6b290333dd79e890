<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { toast } from '../../guest/ui/toast';
import { VanButton, VanLoading } from '../../guest/ui/vant';
import { api, at, messageOf, unwrap, upload } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import { stored } from '../../shared/storage';
import { useAction } from '../../shared/useAction';
import PhotoGrid from '../../guest/ui/PhotoGrid.vue';
import TextInput from '../ui/TextInput.vue';
import TitledCard from '../ui/TitledCard.vue';
import { t } from './workWording';

const MOST_PHOTOS = 9;

const props = defineProps<{ taskId: string }>();
const router = useRouter();

// A phone that is short of memory reloads the page on coming back from the camera.
const kept = stored(`wuren.task-photos.${props.taskId}`);
const photos = computed({
  get: () => kept.value?.split(' ') ?? [],
  set: (ids) => (kept.value = ids.join(' ') || null),
});
const note = ref('');

const addPhoto = useAction(async ({ target }: Event) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [file] = target.files ?? [];
  // Else the same photo could not be chosen again after a failure.
  target.value = '';
  if (!file) return;
  const { id } = await upload(file);
  photos.value = [...new Set([...photos.value, id])];
});

const finish = useAction(async () => {
  const body = { photos: photos.value, note: note.value.trim() || undefined };
  await unwrap(api.POST('/admin/cleaning-tasks/{id}/finish', { ...at(props.taskId), body }));
  photos.value = [];
  toast(t.finished);
  await router.replace('/cleaning');
});

const error = computed(() => addPhoto.error.value ?? finish.error.value);
</script>

<template>
  <TitledCard :title="t.handIn">
    <p class="muted">{{ t.photoHint(MOST_PHOTOS) }}</p>
    <PhotoGrid :photos="photos" removable @remove="photos = photos.filter((photo) => photo !== $event)">
      <div v-if="addPhoto.busy.value" class="camera"><VanLoading /></div>
      <label v-else-if="photos.length < MOST_PHOTOS" class="camera">
        <LineIcon name="camera" :size="26" />{{ t.takePhoto }}
        <input type="file" accept="image/*" capture="environment" @change="addPhoto.run" />
      </label>
    </PhotoGrid>
    <TextInput v-model="note" maxlength="2000" :placeholder="t.note" :aria-label="t.note" />
    <NoticeBox v-if="error" tone="bad" icon="alert">{{ messageOf(error) }}</NoticeBox>
    <VanButton
      type="primary"
      :disabled="photos.length === 0 || addPhoto.busy.value"
      :loading="finish.busy.value"
      @click="finish.run"
    >
      {{ t.finish }}
    </VanButton>
  </TitledCard>
</template>

<style scoped>
.camera {
  position: relative;
  display: grid;
  place-content: center;
  justify-items: center;
  border: 1px dashed var(--green);
  border-radius: 10px;
  background: var(--green-soft);
  color: var(--green);
  font-size: 13px;
}

.camera input {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
}
</style>
