<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatMoment, toMillis } from '../../shared/time';
import { describeEarlyFinish, describeOvertime } from '../orders/terms';
import DetailLine from '../ui/DetailLine.vue';
import { useSelection } from './useSelection';

const { quote } = defineProps<{ quote: Schemas['Quote'] }>();

const t = defineMessages(
  {
    freeUntil: (time: string, fee: string) => `${time} 前可免费取消，之后至开始前取消收 ${fee}。`,
    soon: (fee: string) => `付款后 5 分钟内未进门可免费取消，之后至开始前取消收 ${fee}。`,
    now: '付款后 5 分钟内未进门可免费取消，之后不可取消。',
  },
  {
    freeUntil: (time, fee) => `Free cancellation until ${time}. After that it costs ${fee}, up to the start.`,
    soon: (fee) =>
      `Cancel for free within 5 minutes of paying, if you have not gone in. After that it costs ${fee}, up to the start.`,
    now: 'Cancel for free within 5 minutes of paying, if you have not gone in. After that you cannot cancel.',
  },
);

const selection = useSelection();

const cancellation = computed(() => {
  const { free_until, fee } = quote.cancellation;
  if (toMillis(free_until) > now.value) return t.freeUntil(formatMoment(free_until, selection.zone), formatPrice(fee));
  return selection.start?.isNow ? t.now : t.soon(formatPrice(fee));
});
</script>

<template>
  <div class="rules">
    <DetailLine icon="refund">{{ cancellation }}</DetailLine>
    <DetailLine icon="clock">{{ describeOvertime(selection.space.plan) }}</DetailLine>
    <DetailLine icon="door">{{ describeEarlyFinish(selection.space.plan) }}</DetailLine>
  </div>
</template>

<style scoped>
.rules {
  display: grid;
  gap: 6px;
  padding: 12px;
  border-radius: 10px;
  background: var(--paper);
}
</style>
