<!-- The camera's picture, which reports each code in it for as long as it is shown. Offer it only if `canScan`. -->
<script setup lang="ts">
import { onMounted, onScopeDispose, ref, useTemplateRef } from 'vue';
import { BarcodeDetector, type BarcodeFormat } from './barcodes';
import { defineMessages } from './i18n';
import { usePolling } from './usePolling';

const BETWEEN_LOOKS_MS = 200;

const { format } = defineProps<{ format: BarcodeFormat }>();
const emit = defineEmits<{ scanned: [code: string] }>();

const t = defineMessages(
  { failed: '无法使用相机。请允许访问相机，或改为手动输入。' },
  { failed: 'The camera is not available. Allow access to it, or type instead.' },
);

const video = useTemplateRef('video');
const failed = ref(false);
const detector = BarcodeDetector && new BarcodeDetector({ formats: [format] });
let stream: MediaStream | undefined;

const release = () => stream?.getTracks().forEach((track) => track.stop());
onScopeDispose(release);

function giveUp(): void {
  failed.value = true;
  release();
}

onMounted(async () => {
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment' } });
    // The scanner may have been closed while the browser asked for permission.
    if (!video.value) return release();
    video.value.srcObject = stream;
    await video.value.play();
  } catch {
    giveUp();
  }
});

async function look(): Promise<void> {
  if (!video.value || video.value.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
  // Some phones have the interface without the service behind it, which shows only now.
  const codes = await detector?.detect(video.value).catch(giveUp);
  for (const { rawValue } of codes ?? []) emit('scanned', rawValue);
}
usePolling(look, () => BETWEEN_LOOKS_MS);
</script>

<template>
  <div class="scanner">
    <p v-if="failed" role="alert">{{ t.failed }}</p>
    <template v-else>
      <video ref="video" muted playsinline />
      <span class="sight" :class="format" />
    </template>
  </div>
</template>

<style scoped>
.scanner {
  position: relative;
  display: grid;
  place-items: center;
  height: 280px;
  overflow: hidden;
  border-radius: var(--radius);
  background: var(--ink);
  color: var(--card);
}

video {
  position: absolute;
  width: 100%;
  height: 100%;
  object-fit: cover;
}

.sight {
  position: relative;
  width: 190px;
  height: 190px;
  border: 2px solid var(--card);
  border-radius: 12px;
  box-shadow: 0 0 0 400px rgb(0 0 0 / 35%);
}

.ean_13 {
  width: 250px;
  height: 130px;
}

p {
  padding: 24px;
  text-align: center;
}
</style>
