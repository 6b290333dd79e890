<!-- The ways out for a guest whose door did not open. Trying again is the door's own button. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import CallButton from '../ui/CallButton.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import type { DoorAccess } from './openDoor';

const { access, hasCode } = defineProps<{ access: DoorAccess; hasCode?: boolean }>();

const t = defineMessages(
  {
    title: '抱歉，门没有打开',
    text: '门锁没有响应，已通知门店。您可以再试一次或致电门店。',
    refundable: '门锁没有响应，已通知门店。您可以再试一次、致电门店，或申请全额退款。',
    useCode: '门锁没有响应，已通知门店。请用下面的密码开门，断网也能用。',
    over: '门锁当时没有响应，您没能进门。您可以申请全额退款。',
  },
  {
    title: 'Sorry, the door did not open',
    text: 'The lock is not answering, and we have alerted the shop. Try again, or call them.',
    refundable: 'The lock is not answering, and we have alerted the shop. Try again, call them, or take a full refund.',
    useCode: 'The lock is not answering, and we have alerted the shop. Use this code, which needs no network.',
    over: 'The lock did not answer, so you never got in. You can take a full refund.',
  },
);

const explanation = computed(() => {
  if (hasCode) return t.useCode;
  if (!access.locked_out) return t.text;
  return access.finished_at ? t.over : t.refundable;
});
</script>

<template>
  <NoticeBox tone="bad" icon="alert">
    <strong>{{ t.title }}</strong>
    <p>{{ explanation }}</p>
  </NoticeBox>
  <slot />
  <CallButton :phone="access.shop.phone" />
</template>
