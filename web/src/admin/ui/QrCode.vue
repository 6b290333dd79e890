<script setup lang="ts">
import { NQrCode } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';

defineProps<{ value: string }>();

const t = defineMessages({ name: '二维码' }, { name: 'QR code' });
</script>

<template>
  <NQrCode :value="value" :padding="0" role="img" :aria-label="t.name" />
</template>
