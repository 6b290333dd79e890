<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatMoment, toMillis } from '../../shared/time';
import { describeEarlyFinish, describeOvertime } from '../orders/terms';
import RulesBox from '../ui/RulesBox.vue';
import { useSelection } from './useSelection';

const { quote } = defineProps<{ quote: Schemas['Quote'] }>();

const t = defineMessages(
  {
    freeUntil: (time: string, fee: string) => `${time} 前可免费取消，之后至开始前取消收 ${fee}。`,
    justPaid: (minutes: number) => `付款后 ${minutes} 分钟内未进门可免费取消，`,
    thenFee: (fee: string) => `之后至开始前取消收 ${fee}。`,
    thenNever: '之后不可取消。',
  },
  {
    freeUntil: (time, fee) => `Free cancellation until ${time}. After that it costs ${fee}, up to the start.`,
    justPaid: (minutes) => `Cancel for free within ${minutes} minutes of paying, if you have not gone in. `,
    thenFee: (fee) => `After that it costs ${fee}, up to the start.`,
    thenNever: 'After that you cannot cancel.',
  },
);

const selection = useSelection();

const cancellation = computed(() => {
  const { free_until, fee, free_minutes_after_paying } = quote.cancellation;
  if (toMillis(free_until) > now.value) return t.freeUntil(formatMoment(free_until, selection.zone), formatPrice(fee));
  return t.justPaid(free_minutes_after_paying) + (selection.start?.isNow ? t.thenNever : t.thenFee(formatPrice(fee)));
});
</script>

<template>
  <RulesBox
    :rules="[
      ['refund', cancellation],
      ['clock', describeOvertime(selection.space.plan)],
      ['door', describeEarlyFinish(selection.space.plan)],
    ]"
  />
</template>
