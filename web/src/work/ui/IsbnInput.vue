<!-- A search box that the camera can fill from a book's bar code, where the browser reads those. -->
<script setup lang="ts">
import { ref } from 'vue';
import { canScan, isbnIn } from '../../shared/barcodes';
import BarcodeScanner from '../../shared/BarcodeScanner.vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import TextInput from './TextInput.vue';

const value = defineModel<string>({ required: true });
defineProps<{ label: string }>();

const t = defineMessages({ scan: '扫条形码' }, { scan: 'Scan the bar code' });
const scanning = ref(false);

function take(code: string): void {
  const isbn = isbnIn(code);
  if (!isbn) return;
  value.value = isbn;
  scanning.value = false;
}
</script>

<template>
  <div class="isbn">
    <TextInput v-model="value" type="search" maxlength="200" autocomplete="off" :aria-label="label" />
    <button
      v-if="canScan"
      type="button"
      class="choice"
      :aria-label="t.scan"
      :aria-pressed="scanning"
      @click="scanning = !scanning"
    >
      <LineIcon name="scan" :size="22" />
    </button>
  </div>
  <BarcodeScanner v-if="scanning" format="ean_13" @scanned="take" />
</template>

<style scoped>
.isbn {
  display: flex;
  gap: 8px;
}

button {
  display: grid;
  flex: 0 0 46px;
  place-items: center;
}
</style>
