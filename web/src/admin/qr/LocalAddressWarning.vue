<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { publicLink } from '../../shared/site';
import { isOnlyThisComputer } from '../address';
import { can } from '../session';
import { t as services } from '../services/serviceWording';

const t = defineMessages(
  { local: '这个地址只能在本机打开，顾客的手机访问不到。', askOwner: '请先让店主在「设置」里填写对外网址。' },
  {
    local: 'This address works only on this computer, and not on guests’ phones.',
    askOwner: 'Ask the owner to enter the public address in Settings first.',
  },
);

const host = computed(() => new URL(publicLink('/')).hostname);
</script>

<template>
  <NAlert v-if="isOnlyThisComputer(host)" type="warning">
    {{ t.local }}
    <RouterLink v-if="can('administer')" to="/settings/brand">{{ services.toAddress }}</RouterLink>
    <template v-else>{{ t.askOwner }}</template>
  </NAlert>
</template>
