<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { requireSignIn } from './signIn';

const { subject = 'orders' } = defineProps<{ subject?: 'orders' | 'account' | 'sharing' }>();

const t = defineMessages(
  {
    orders: '登录后查看订单',
    account: '登录后查看您的账户',
    sharing: '登录后共享图书',
    sameNumber: '请使用下单时的手机号。',
    text: '无需注册，验证手机号即可。',
    signIn: '登录',
  },
  {
    orders: 'Sign in to see your orders',
    account: 'Sign in to see your account',
    sharing: 'Sign in to share a book',
    sameNumber: 'Use the phone number you ordered with.',
    text: 'All it takes is your phone number.',
    signIn: 'Sign in',
  },
);
</script>

<template>
  <StateMessage icon="person" tone="good" :title="t[subject]" :text="subject === 'orders' ? t.sameNumber : t.text">
    <VanButton type="primary" @click="requireSignIn">{{ t.signIn }}</VanButton>
  </StateMessage>
</template>
