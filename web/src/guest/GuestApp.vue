<script setup lang="ts">
import { defineMessages, plural } from '../shared/i18n';
import { onNotice, pushConnected } from '../shared/push';
import { loadSite, site } from '../shared/site';
import { useLoad } from '../shared/useLoad';
import { usePolling } from '../shared/usePolling';
import { MINUTE } from '../shared/time';
import SignInSheet from './account/SignInSheet.vue';
import OfflineCode from './door/OfflineCode.vue';
import { useTicketPolling } from './sales/useTicketPolling';
import LoadState from './ui/LoadState.vue';
import { toast } from './ui/toast';

const t = defineMessages(
  { reminder: (minutes: number) => `您的预订还剩 ${minutes} 分钟`, slotFree: '您候补的时段空出来了，可以在首页预订' },
  {
    reminder: (minutes) => `Your booking ends in ${plural(minutes, 'minute')}`,
    slotFree: 'A time you were waiting for is free. Book it from the home page.',
  },
);

const { error, reload } = useLoad(loadSite);
// A sandbox's clock can jump at any moment, and without push nothing else would say so.
usePolling(reload, () => (site.value?.sandbox && !pushConnected.value ? 3000 : 5 * MINUTE));
useTicketPolling();

onNotice(({ type, data }) => {
  // These pages show a freed time themselves.
  if (type === 'slot_free' && !['/', '/me', '/orders', '/waits'].includes(location.pathname)) toast(t.slotFree);
  // The visit screen shows its own reminder.
  if (type !== 'reminder' || !data?.minutes_left || location.pathname === `/orders/${data.order_id}`) return;
  toast(t.reminder(data.minutes_left));
});
</script>

<template>
  <RouterView v-if="site" :key="$route.path + $route.hash" />
  <div v-else class="starting stack">
    <OfflineCode :visit="String($route.params.id ?? $route.hash.slice(1))" :error="error" />
    <LoadState :error="error" @retry="reload" />
  </div>
  <SignInSheet />
</template>

<style scoped>
.starting {
  margin: 56px 16px;
}
</style>
