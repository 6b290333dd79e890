<script setup lang="ts">
import { NTooltip } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';

const t = defineMessages(
  { sandbox: '沙盒', meaning: '这是试用环境：付款是模拟的，不会产生真实收款。' },
  { sandbox: 'Sandbox', meaning: 'This server is for trying things out. Payments are simulated, and no money moves.' },
);
</script>

<template>
  <div class="row brand">
    <img src="/assets/icon.svg" alt="" width="28" height="28" />
    <span class="name">{{ words.product }}</span>
    <NTooltip v-if="site?.sandbox" placement="bottom-start">
      <template #trigger><StatusTag :label="t.sandbox" tone="warning" tabindex="0" /></template>
      {{ t.meaning }}
    </NTooltip>
  </div>
</template>

<style scoped>
.brand {
  gap: 8px;
}

.name {
  font-size: 16px;
  font-weight: 650;
}
</style>
