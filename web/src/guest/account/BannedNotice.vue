<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { member } from './member';

const t = defineMessages(
  { title: '您的账号已被暂停预订', text: '订单和余额仍可查看。如有疑问，请联系门店。' },
  {
    title: 'Your account cannot make bookings',
    text: 'You can still see your orders and balance. If this is a mistake, please call the shop.',
  },
);
</script>

<template>
  <NoticeBox v-if="member?.banned" tone="bad" icon="alert">
    <strong>{{ t.title }}</strong>
    <p>{{ t.text }}</p>
    <CallLink />
  </NoticeBox>
</template>
