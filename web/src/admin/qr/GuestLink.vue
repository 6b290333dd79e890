<!-- The address of a guests' page, as a QR code and as text. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, useTemplateRef } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { publicLink } from '../../shared/site';
import CopyButton from '../ui/CopyButton.vue';
import QrCode from '../ui/QrCode.vue';
import { saveFile } from '../ui/saveFile';
import LocalAddressWarning from './LocalAddressWarning.vue';

const QUIET_MARGIN = 40;

/** `label` stands in for the address, which holds an id that means nothing to an owner. */
const props = defineProps<{ name: string; path: string; size: number; label?: string }>();

const t = defineMessages(
  { copy: '复制链接', download: '下载二维码' },
  { copy: 'Copy link', download: 'Download QR code' },
);

const url = computed(() => publicLink(props.path));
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
  <div ref="code" class="centre">
    <QrCode :value="url" :size="size" />
    <a :href="url" target="_blank" rel="noopener" class="small">{{ label ?? url }}</a>
    <div class="row">
      <CopyButton :text="url" :label="t.copy" />
      <NButton size="small" @click="download">{{ t.download }}</NButton>
    </div>
  </div>
  <LocalAddressWarning />
</template>

<style scoped>
.centre {
  display: grid;
  justify-items: center;
  gap: 12px;
  overflow-wrap: anywhere;
}
</style>
