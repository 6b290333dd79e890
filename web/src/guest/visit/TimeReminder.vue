<!-- Says that time is running out, or has, and offers more. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatTime } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import { describeOvertime } from '../orders/terms';
import NoticeBox from '../ui/NoticeBox.vue';
import ExtendOptions from './ExtendOptions.vue';

const { order } = defineProps<OrderProps>();

const t = defineMessages(
  {
    extend: '需要续时吗？',
    endingSoon: '快到时间了。',
    runningOut: (time: string) => `预付快用完了，${time} 将自动结束并断电。`,
    overtime: (price: string) => `已超过预订时间，超时按 ${price}/分钟计费，直到您点「结束使用」。`,
  },
  {
    extend: 'Want to stay longer?',
    endingSoon: 'Your time is nearly up. ',
    runningOut: (time) => `Your prepayment is running out. At ${time} the visit ends and the power goes off.`,
    overtime: (price) => `You are past your booked time. Overtime is ${price} a minute until you finish.`,
  },
);

const reminder = computed(() => {
  if (order.state === 'overtime') return t.overtime(formatPrice(order.overtime_per_minute));
  if (order.metered) return t.runningOut(formatTime(order.end, order.shop.timezone));
  return t.endingSoon + describeOvertime(order);
});
</script>

<template>
  <section class="card stack">
    <NoticeBox tone="warning" icon="clock">{{ reminder }}</NoticeBox>
    <ExtendOptions v-if="order.can_extend" :order="order" :refresh="refresh"
      ><h3>{{ t.extend }}</h3></ExtendOptions
    >
  </section>
</template>
