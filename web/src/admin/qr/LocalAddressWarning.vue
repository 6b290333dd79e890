<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';
import { isOnlyThisComputer } from '../address';

const t = defineMessages(
  { local: '这个地址只能在本机打开。请先用顾客手机也能访问的网址打开后台，再来生成二维码。' },
  {
    local:
      'This address works only on this computer. Open the console at an address that guests’ phones can reach, then make the code again.',
  },
);
</script>

<template>
  <NAlert v-if="isOnlyThisComputer()" type="warning">{{ t.local }}</NAlert>
</template>
