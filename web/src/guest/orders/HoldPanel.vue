<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatSpan, toMillis } from '../../shared/time';
import PayButton from '../payment/PayButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import type { OrderProps } from './orderProps';

const { order } = defineProps<OrderProps>();

const t = defineMessages(
  { held: (left: string) => `时段已为您保留，还剩 ${left}` },
  { held: (left) => `Held for you: ${left} left` },
);

const countdown = computed(() => {
  const seconds = Math.max(0, Math.floor((toMillis(order.expires_at ?? now.value) - now.value) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
});
</script>

<template>
  <StateMessage
    icon="clock"
    tone="good"
    :title="order.space_name"
    :text="formatSpan(order.start, order.end, order.shop.timezone)"
  >
    <p class="countdown tone-good" role="timer">{{ t.held(countdown) }}</p>
    <PayButton :order="order" :after-paying="refresh" />
  </StateMessage>
</template>

<style scoped>
.countdown {
  padding: 8px 12px;
  border-radius: 10px;
  font-size: 14px;
  font-variant-numeric: tabular-nums;
}
</style>
