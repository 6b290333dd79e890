<script setup lang="ts">
import { NButton, NModal, NQrCode } from 'naive-ui';
import { computed, ref, useTemplateRef } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LocalAddressWarning from '../qr/LocalAddressWarning.vue';
import CopyButton from '../ui/CopyButton.vue';
import { saveFile } from '../ui/saveFile';

const QUIET_MARGIN = 40;

const props = defineProps<{ name: string; path: string; primary?: boolean }>();
defineEmits<{ seen: [] }>();

const t = defineMessages(
  {
    title: '顾客链接',
    hint: '把二维码打印出来贴在门口，或把链接发给顾客，打开就能预订。',
    copy: '复制链接',
    download: '下载二维码',
  },
  {
    title: 'Guest link',
    hint: 'Print the QR code for the door, or send the link to guests. It opens the booking page.',
    copy: 'Copy link',
    download: 'Download QR code',
  },
);

const open = ref(false);
const url = computed(() => location.origin + props.path);
const code = useTemplateRef('code');

/** Saves the code with a white margin, which scanners need around it. */
function download(): void {
  const source = code.value?.querySelector('canvas');
  const sheet = document.createElement('canvas');
  const pen = sheet.getContext('2d');
  if (!source || !pen) return;
  sheet.width = sheet.height = source.width + 2 * QUIET_MARGIN;
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.drawImage(source, QUIET_MARGIN, QUIET_MARGIN);
  sheet.toBlob((image) => image && saveFile(image, `${props.name}.png`));
}
</script>

<template>
  <NButton :size="primary ? 'medium' : 'small'" :type="primary ? 'primary' : 'default'" @click="open = true">
    {{ t.title }}
  </NButton>
  <NModal
    v-model:show="open"
    preset="dialog"
    :show-icon="false"
    :title="`${t.title} · ${name}`"
    @after-leave="$emit('seen')"
  >
    <div class="stack">
      <p class="muted">{{ t.hint }}</p>
      <div ref="code" class="centre">
        <NQrCode :value="url" :size="220" :padding="0" />
        <a :href="url" target="_blank" rel="noopener" class="small">{{ url }}</a>
        <div class="row">
          <CopyButton :text="url" :label="t.copy" />
          <NButton size="small" @click="download">{{ t.download }}</NButton>
        </div>
      </div>
      <LocalAddressWarning />
    </div>
  </NModal>
</template>

<style scoped>
.centre {
  display: grid;
  justify-items: center;
  gap: 12px;
  overflow-wrap: anywhere;
}
</style>
