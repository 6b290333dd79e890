<script setup lang="ts">
import { watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { dismissReminder, reminder } from './reminder';

const t = defineMessages(
  {
    ready: (title: string) => `轮到您了，《${title}》已为您保留`,
    called_off: (title: string) => `抱歉，门店取消了《${title}》的预约`,
    due_soon: (title: string) => `《${title}》快到期了`,
    overdue: (title: string) => `《${title}》已逾期，请尽快归还`,
    view: '查看',
    dismiss: '关闭提醒',
  },
  {
    ready: (title) => `Your turn: “${title}” is being held for you`,
    called_off: (title) => `Sorry, the shop called off your reservation of “${title}”`,
    due_soon: (title) => `“${title}” is due soon`,
    overdue: (title) => `“${title}” is overdue. Please return it.`,
    view: 'View',
    dismiss: 'Dismiss',
  },
);

const route = useRoute();
// The loan's own page says it all.
watchEffect(() => route.path === `/orders/${reminder.value?.order_id}` && dismissReminder());
</script>

<template>
  <NoticeBox
    v-if="reminder?.occasion && reminder.title"
    :tone="reminder.occasion === 'ready' ? 'good' : 'warning'"
    icon="bell"
  >
    {{ t[reminder.occasion](reminder.title) }}
    <template #action>
      <RouterLink class="link" :to="`/orders/${reminder.order_id}`">{{ t.view }}</RouterLink>
      <button :aria-label="t.dismiss" @click="dismissReminder"><LineIcon name="close" :size="16" /></button>
    </template>
  </NoticeBox>
</template>

<style scoped>
button {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 40px;
  margin: -10px -10px -10px -4px;
}
</style>
