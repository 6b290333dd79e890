<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { minutesBetween } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import { describeOvertime } from '../orders/terms';
import NoticeBox from '../ui/NoticeBox.vue';
import DoorControls from './DoorControls.vue';
import FinishButton from './FinishButton.vue';
import VisitClock from './VisitClock.vue';

const REMINDER_MINUTES = 30;

const { order } = defineProps<OrderProps>();

const t = defineMessages(
  {
    endingSoon: '快到时间了。',
    overtime: (price: string) => `已超过预订时间，超时按 ${price}/分钟计费，直到您点「结束使用」。`,
  },
  {
    endingSoon: 'Your time is nearly up. ',
    overtime: (price) => `You are past your booked time. Overtime is ${price} a minute until you finish.`,
  },
);

const reminder = computed(() => {
  if (order.state === 'overtime') return t.overtime(formatPrice(order.overtime_per_minute));
  const endingSoon = order.entered_at && minutesBetween(now.value, order.end) <= REMINDER_MINUTES;
  return endingSoon ? t.endingSoon + describeOvertime(order) : undefined;
});

/** Finishing would bill a guest who is stuck outside, and who may be owed a full refund instead. */
const stuckOutside = computed(() => order.locked_out || (!order.entered_at && order.unlock?.state === 'opening'));
</script>

<template>
  <VisitClock :order="order" />
  <NoticeBox v-if="reminder" tone="warning" icon="clock">{{ reminder }}</NoticeBox>
  <!-- In overtime every minute costs, so finishing comes before the door. -->
  <FinishButton v-if="order.state === 'overtime'" :order="order" :refresh="refresh" />
  <DoorControls class="card" :order="order" :refresh="refresh" />
  <FinishButton v-if="order.state === 'in_progress' && !stuckOutside" :order="order" :refresh="refresh" />
</template>
