<script setup lang="ts">
import { dateEnGB, dateZhCN, enGB, NConfigProvider, NDialogProvider, NMessageProvider, zhCN } from 'naive-ui';
import { language } from '../shared/i18n';
import { loadSite } from '../shared/site';
import { useLoad } from '../shared/useLoad';
import { themeFromPalette } from './theme';
import LoadState from './ui/LoadState.vue';

const theme = themeFromPalette();
const site = useLoad(loadSite);
</script>

<template>
  <NConfigProvider
    :theme-overrides="theme"
    :locale="language === 'zh' ? zhCN : enGB"
    :date-locale="language === 'zh' ? dateZhCN : dateEnGB"
  >
    <NMessageProvider>
      <NDialogProvider>
        <LoadState :load="site"><RouterView /></LoadState>
      </NDialogProvider>
    </NMessageProvider>
  </NConfigProvider>
</template>
