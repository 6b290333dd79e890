<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatFulfilmentCode } from '../../shared/salesWording';
import QrCode from '../ui/QrCode.vue';

defineProps<{ code: string }>();

const t = defineMessages({ picture: '取货二维码' }, { picture: 'QR code for staff to scan' });
</script>

<template>
  <div class="centred">
    <QrCode :text="code" :label="t.picture" />
    <p class="figure">{{ formatFulfilmentCode(code) }}</p>
  </div>
</template>

<style scoped>
p {
  position: relative;
  font-size: 26px;
  font-weight: 700;
  letter-spacing: 1px;
}
</style>
