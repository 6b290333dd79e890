<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { requireSignIn } from './signIn';

const t = defineMessages(
  { title: '登录后查看订单', text: '请使用预订时的手机号。', signIn: '登录' },
  { title: 'Sign in to see your orders', text: 'Use the phone number you booked with.', signIn: 'Sign in' },
);
</script>

<template>
  <StateMessage icon="person" tone="good" :title="t.title" :text="t.text">
    <VanButton type="primary" @click="requireSignIn">{{ t.signIn }}</VanButton>
  </StateMessage>
</template>
