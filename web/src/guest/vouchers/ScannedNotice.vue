<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import NoticeBox from '../ui/NoticeBox.vue';
import { scannedCode } from './codes';

const t = defineMessages(
  { text: '已扫到券码。选好门店和房间，就可以用这张团购券。', drop: '不用了' },
  { text: 'Code scanned. Pick a shop and a space to use your voucher.', drop: 'Never mind' },
);
</script>

<template>
  <NoticeBox v-if="scannedCode" tone="good" icon="coupon">
    {{ t.text }}
    <template #action>
      <button class="link" @click="scannedCode = null">{{ t.drop }}</button>
    </template>
  </NoticeBox>
</template>
