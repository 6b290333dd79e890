<!-- Takes a photo that stays on the phone until it is sent with a form. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useAction } from '../../shared/useAction';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanLoading } from '../ui/vant';
import { readPhoto } from './readPhoto';

defineProps<{ label: string; busy?: boolean; selfie?: boolean }>();
const emit = defineEmits<{ taken: [photo: string] }>();

const t = defineMessages(
  { unreadable: '这张照片打不开，请重新拍一张。' },
  { unreadable: 'That photo cannot be read. Please take another.' },
);

const reading = useAction(async ({ target }: Event) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [file] = target.files ?? [];
  // Else the same photo could not be chosen again after a failure.
  target.value = '';
  if (file) emit('taken', await readPhoto(file));
});
</script>

<template>
  <label class="row">
    <VanLoading v-if="busy || reading.busy.value" size="20" />
    <LineIcon v-else name="camera" :size="20" />{{ label }}
    <input type="file" accept="image/*" :capture="selfie ? 'user' : undefined" :disabled="busy" @change="reading.run" />
  </label>
  <NoticeBox v-if="reading.error.value" tone="bad" icon="alert">{{ t.unreadable }}</NoticeBox>
</template>

<style scoped>
label {
  position: relative;
  justify-content: center;
  min-height: 48px;
  border: 1px solid var(--green);
  border-radius: 12px;
  color: var(--green);
  font-size: 16px;
  font-weight: 600;
}

input {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
}
</style>
