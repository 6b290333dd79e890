<!-- How a ticket stands, for a guest who has left its sale's page. -->
<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import ReminderBox from '../ui/ReminderBox.vue';
import { describeRefusal } from './refusalWording';
import { dismissTicket, tickets } from './tickets';

const t = defineMessages(
  { queued: '抢购排队中，有结果会告诉您', won: '抢到了！已为您下单', lost: (why: string) => `限时抢购：${why}` },
  {
    queued: 'You are in the queue for a flash sale',
    won: 'You got it! Your flash sale order is in.',
    lost: (why) => `Flash sale: ${why}`,
  },
);

const route = useRoute();
const elsewhere = computed(() => tickets.value.filter(({ sale_id }) => route.path !== `/sales/${sale_id}`));

// The order's own page says it all.
watchEffect(() => tickets.value.filter(({ order_id }) => route.path === `/orders/${order_id}`).forEach(dismissTicket));
</script>

<template>
  <template v-for="ticket in elsewhere" :key="ticket.ticket">
    <ReminderBox v-if="ticket.state === 'queued'" tone="quiet" :to="`/sales/${ticket.sale_id}`" lasting>{{
      t.queued
    }}</ReminderBox>
    <ReminderBox
      v-else-if="ticket.order_id"
      tone="good"
      :to="`/orders/${ticket.order_id}`"
      @dismiss="dismissTicket(ticket)"
      >{{ t.won }}</ReminderBox
    >
    <ReminderBox v-else tone="warning" :to="`/sales/${ticket.sale_id}`" @dismiss="dismissTicket(ticket)">
      {{ t.lost(describeRefusal(ticket.code).title) }}
    </ReminderBox>
  </template>
</template>
