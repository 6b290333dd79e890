<script setup lang="ts">
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import SignInPrompt from '../account/SignInPrompt.vue';
import PageFrame from '../ui/PageFrame.vue';
import FreedSlots from '../waits/FreedSlots.vue';
import OrderHistory from './OrderHistory.vue';

const t = defineMessages({ title: '我的订单' }, { title: 'Your orders' });
</script>

<template>
  <PageFrame :title="t.title">
    <h1 class="page-heading">{{ t.title }}</h1>
    <FreedSlots />
    <OrderHistory v-if="token" />
    <SignInPrompt v-else />
  </PageFrame>
</template>
