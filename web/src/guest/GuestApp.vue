<script setup lang="ts">
import { defineMessages, plural } from '../shared/i18n';
import { onNotice, pushConnected } from '../shared/push';
import { loadSite, site } from '../shared/site';
import { useLoad } from '../shared/useLoad';
import { usePolling } from '../shared/usePolling';
import { MINUTE } from '../shared/time';
import SignInSheet from './account/SignInSheet.vue';
import LoadState from './ui/LoadState.vue';
import { showToast } from './ui/vant';

const t = defineMessages(
  { reminder: (minutes: number) => `您的预订还剩 ${minutes} 分钟` },
  { reminder: (minutes) => `Your booking ends in ${plural(minutes, 'minute')}` },
);

const { error, reload } = useLoad(loadSite);
// A sandbox's clock can jump at any moment, and without push nothing else would say so.
usePolling(reload, () => (site.value?.sandbox && !pushConnected.value ? 3000 : 5 * MINUTE));

onNotice(({ type, data }) => {
  // The visit screen shows its own reminder.
  if (type !== 'reminder' || !data?.minutes_left || location.pathname === `/orders/${data.order_id}`) return;
  showToast({ message: t.reminder(data.minutes_left), position: 'top', duration: 5000, wordBreak: 'normal' });
});
</script>

<template>
  <RouterView v-if="site" :key="$route.path" />
  <LoadState v-else class="starting" :error="error" @retry="reload" />
  <SignInSheet />
</template>

<style scoped>
.starting {
  margin: 56px 16px;
}
</style>
