<script setup lang="ts">
import { watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import ReminderBox from '../ui/ReminderBox.vue';
import { dismissReminder, reminder } from './reminder';

const t = defineMessages(
  {
    ready: (title: string) => `轮到您了，《${title}》已为您保留`,
    called_off: (title: string) => `抱歉，门店取消了《${title}》的预约`,
    due_soon: (title: string) => `《${title}》快到期了`,
    overdue: (title: string) => `《${title}》已逾期，请尽快归还`,
  },
  {
    ready: (title) => `Your turn: “${title}” is being held for you`,
    called_off: (title) => `Sorry, the shop called off your reservation of “${title}”`,
    due_soon: (title) => `“${title}” is due soon`,
    overdue: (title) => `“${title}” is overdue. Please return it.`,
  },
);

const route = useRoute();
// The loan's own page says it all.
watchEffect(() => route.path === `/orders/${reminder.value?.order_id}` && dismissReminder());
</script>

<template>
  <ReminderBox
    v-if="reminder?.occasion && reminder.title"
    :tone="reminder.occasion === 'ready' ? 'good' : 'warning'"
    :to="`/orders/${reminder.order_id}`"
    @dismiss="dismissReminder"
  >
    {{ t[reminder.occasion](reminder.title) }}
  </ReminderBox>
</template>
