<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';
import { isOnlyThisComputer, publicLink } from '../address';
import { can } from '../session';
import { t as services } from '../services/serviceWording';

const t = defineMessages(
  { local: '这个地址只能在本机打开，顾客的手机访问不到。', reopen: '请用顾客也能访问的网址打开后台，再来生成二维码。' },
  {
    local: 'This address works only on this computer, and not on guests’ phones.',
    reopen: 'Open the console at an address that they can reach, then make the code again.',
  },
);

const host = new URL(publicLink('/')).hostname;
</script>

<template>
  <NAlert v-if="isOnlyThisComputer(host)" type="warning">
    {{ t.local }}
    <RouterLink v-if="can('administer')" to="/settings/brand">{{ services.toAddress }}</RouterLink>
    <template v-else>{{ t.reopen }}</template>
  </NAlert>
</template>
