<script setup lang="ts">
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import AccountLine from '../account/AccountLine.vue';
import SignInPrompt from '../account/SignInPrompt.vue';
import PageFrame from '../ui/PageFrame.vue';
import OrderHistory from './OrderHistory.vue';

const t = defineMessages({ title: '我的订单' }, { title: 'Your orders' });
</script>

<template>
  <PageFrame :title="t.title">
    <div class="heading">
      <h1>{{ t.title }}</h1>
      <AccountLine v-if="token" />
    </div>
    <OrderHistory v-if="token" />
    <SignInPrompt v-else />
  </PageFrame>
</template>

<style scoped>
.heading {
  padding-top: 16px;
}
</style>
