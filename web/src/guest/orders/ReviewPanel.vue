<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import StateMessage from '../ui/StateMessage.vue';
import HoldCountdown from './HoldCountdown.vue';

defineProps<{ until?: string | null }>();

const t = defineMessages(
  { title: '等待门店审核', text: '夜间的预订需要店员同意。通过后请在几分钟内付款，请留意本页。' },
  {
    title: 'Waiting for the shop',
    text: 'Staff approve bookings made at night. Keep this page open: you then have a few minutes to pay.',
  },
);
</script>

<template>
  <StateMessage icon="clock" tone="warning" :title="t.title" :text="t.text">
    <HoldCountdown v-if="until" :until="until" />
    <CallLink class="muted" />
  </StateMessage>
</template>
