<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { requireSignIn } from './signIn';

const { subject = 'orders' } = defineProps<{ subject?: 'orders' | 'account' }>();

const t = defineMessages(
  { orders: '登录后查看订单', account: '登录后查看余额和卡券', text: '请使用预订时的手机号。', signIn: '登录' },
  {
    orders: 'Sign in to see your orders',
    account: 'Sign in to see your account',
    text: 'Use the phone number you booked with.',
    signIn: 'Sign in',
  },
);
</script>

<template>
  <StateMessage icon="person" tone="good" :title="t[subject]" :text="t.text">
    <VanButton type="primary" @click="requireSignIn">{{ t.signIn }}</VanButton>
  </StateMessage>
</template>
