<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';

const props = defineProps<{ text: string; label?: string }>();
const message = useMessage();

const t = defineMessages(
  { copy: '复制', copied: '已复制', refused: '浏览器不允许复制，请手动选中后复制。' },
  { copy: 'Copy', copied: 'Copied', refused: 'The browser would not copy. Select the text and copy it yourself.' },
);

/** `navigator.clipboard` is missing on plain HTTP, which a shop's own network often is. */
function copyWithoutClipboardApi(): boolean {
  const supplyText = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', props.text);
    event.preventDefault();
  };
  document.addEventListener('copy', supplyText);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supplyText);
  return copied;
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(props.text);
  } catch {
    if (!copyWithoutClipboardApi()) return void message.warning(t.refused);
  }
  message.success(t.copied);
}
</script>

<template>
  <NButton size="small" @click="copy">{{ label ?? t.copy }}</NButton>
</template>
