<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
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
  { endingSoon: '快到时间了。', overtime: '已超过预订时间。' },
  { endingSoon: 'Your time is nearly up. ', overtime: 'You are past your booked time. ' },
);

const reminder = computed(() => {
  if (order.state === 'overtime') return t.overtime;
  return order.entered_at && minutesBetween(now.value, order.end) <= REMINDER_MINUTES ? t.endingSoon : undefined;
});
</script>

<template>
  <VisitClock :order="order" />
  <NoticeBox v-if="reminder" tone="warning" icon="clock">{{ reminder }}{{ describeOvertime(order) }}</NoticeBox>
  <!-- In overtime every minute costs, so finishing comes before the door. -->
  <FinishButton v-if="order.state === 'overtime'" :order="order" :refresh="refresh" />
  <DoorControls class="card" :order="order" :refresh="refresh" />
  <!-- A guest who is locked out is owed a refund, and finishing would bill them instead. -->
  <FinishButton v-if="order.state === 'in_progress' && !order.locked_out" :order="order" :refresh="refresh" />
</template>
