<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { describeRefusal, isWorded } from './refusalWording';

/** A request that failed has an `error`, and perhaps a `code`. A ticket that failed has only a `code`. */
defineProps<{ code?: string; error: unknown }>();

const t = defineMessages({ orders: '查看订单' }, { orders: 'Orders' });
</script>

<template>
  <NoticeBox v-if="code && (isWorded(code) || !error)" :tone="code === 'banned' ? 'bad' : 'warning'" icon="alert">
    <strong>{{ describeRefusal(code).title }}</strong>
    <p>{{ describeRefusal(code).text }}</p>
    <CallLink v-if="code === 'banned'" />
    <template v-if="code === 'ticket_expired' || code === 'unpaid_debt'" #action>
      <RouterLink class="link" to="/orders">{{ t.orders }}</RouterLink>
    </template>
  </NoticeBox>
  <ErrorNotice v-else :error="error" />
</template>
