<!-- Scans an ISBN, a cabinet's id or a voucher. It is absent where the browser cannot scan, so never the only way. -->
<script setup lang="ts">
import { ref } from 'vue';
import { cabinetIdIn, canScan, isbnIn, voucherCodeIn } from '../../shared/barcodes';
import BarcodeScanner from '../../shared/BarcodeScanner.vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import BottomSheet from './BottomSheet.vue';

const CODES = {
  isbn: { format: 'ean_13', read: isbnIn },
  cabinet: { format: 'qr_code', read: cabinetIdIn },
  voucher: { format: 'qr_code', read: voucherCodeIn },
} as const;

const { subject } = defineProps<{ subject: keyof typeof CODES }>();
const emit = defineEmits<{ scanned: [value: string] }>();

const t = defineMessages(
  {
    scan: '扫码',
    isbn: { title: '扫描图书条码', hint: '对准封底的 ISBN 条码。', other: '这不是 ISBN，请找 978 或 979 开头的条码。' },
    cabinet: { title: '扫描书柜二维码', hint: '对准书柜上的二维码。', other: '这不是书柜的二维码。' },
    voucher: { title: '扫描团购券', hint: '对准团购券的二维码。', other: '这不是团购券的二维码。' },
  },
  {
    scan: 'Scan',
    isbn: {
      title: 'Scan the book’s bar code',
      hint: 'Point at the ISBN on the back cover.',
      other: 'That is not an ISBN. Look for a code that starts with 978 or 979.',
    },
    cabinet: {
      title: 'Scan the cabinet',
      hint: 'Point at the QR code on the cabinet.',
      other: 'That is not a cabinet’s code.',
    },
    voucher: { title: 'Scan the voucher', hint: 'Point at its QR code.', other: 'That is not a voucher’s code.' },
  },
);

const shown = ref(false);
const sawOther = ref(false);

function show(): void {
  sawOther.value = false;
  shown.value = true;
}

function take(code: string): void {
  const value = CODES[subject].read(code);
  sawOther.value = !value;
  if (!value || !shown.value) return;
  shown.value = false;
  emit('scanned', value);
}
</script>

<template>
  <template v-if="canScan">
    <button class="link row" type="button" @click="show"><LineIcon name="scan" />{{ t.scan }}</button>
    <BottomSheet :show="shown" :title="t[subject].title" destroy-on-close @close="shown = false">
      <BarcodeScanner :format="CODES[subject].format" @scanned="take" />
      <p class="muted centred" role="status">{{ sawOther ? t[subject].other : t[subject].hint }}</p>
    </BottomSheet>
  </template>
</template>

<style scoped>
button {
  gap: 5px;
  height: 40px;
  font-size: 14px;
}
</style>
