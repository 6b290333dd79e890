<script setup lang="ts">
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import SignInPrompt from '../account/SignInPrompt.vue';
import CallLink from '../ui/CallLink.vue';
import PageFrame from '../ui/PageFrame.vue';
import LiveOrder from './LiveOrder.vue';

defineProps<{ id: string }>();

const t = defineMessages({ title: '订单详情' }, { title: 'Your order' });
</script>

<template>
  <PageFrame back="/orders" :title="t.title">
    <LiveOrder v-if="token" :id="id" />
    <template v-else>
      <SignInPrompt />
      <CallLink class="muted centred" />
    </template>
  </PageFrame>
</template>
