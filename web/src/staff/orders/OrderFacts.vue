<script setup lang="ts">
import { computed } from 'vue';
import { formatPhone, t } from '../../admin/orders/orderWording';
import { words } from '../../admin/words';
import { formatMoney } from '../../shared/money';
import { isBooking } from '../../shared/orders';
import { formatDateTime, formatDuration, formatSpan } from '../../shared/time';
import { channelName, problemName } from '../../shared/vocabulary';
import { dotted, present } from '../action';
import type { StaffBooking, StaffOrder } from '../records';
import { describeOrder } from './orderSummary';

type Fact = [label: string, value: string];

const props = defineProps<{ order: StaffOrder }>();
const when = (instant: string) => formatDateTime(instant, props.order.shop.timezone);

function bookingFacts(booking: StaffBooking): Fact[] {
  const change = booking.pending_change;
  return present<Fact>([
    [words.space, dotted(booking.space_name, booking.shop.name)],
    [words.time, describeOrder(booking).when],
    change && [t.pendingChange, dotted(change.space_name, formatSpan(change.start, change.end, booking.shop.timezone))],
    [t.channel, channelName(booking.channel)],
    [t.persons, String(booking.persons)],
    [t.entered, booking.entered_at ? when(booking.entered_at) : t.notEntered],
    booking.paused_at && [t.pausedSince, when(booking.paused_at)],
    booking.finished_at && [t.finished, when(booking.finished_at)],
    booking.reported && [t.reported, problemName(booking.reported)],
  ]);
}

const facts = computed(() => {
  const { order } = props;
  if (isBooking(order)) return bookingFacts(order);
  return present<Fact>([
    [words.shop, order.shop.name],
    [words.time, when(order.created_at)],
    'bonus' in order && [t.bonus, formatMoney(order.bonus)],
    'card_name' in order && [words.name, dotted(order.card_name, formatDuration(order.minutes))],
  ]);
});
</script>

<template>
  <dl class="facts">
    <dt>{{ words.guest }}</dt>
    <dd class="guest">
      <span v-if="order.member.name">{{ order.member.name }}</span>
      <a :href="`tel:${order.member.phone}`">{{ formatPhone(order.member.phone) }}</a>
      <RouterLink :to="`/members/${order.member.id}`">{{ t.seeMember }}</RouterLink>
    </dd>
    <template v-for="[label, value] in facts" :key="label">
      <dt>{{ label }}</dt>
      <dd>{{ value }}</dd>
    </template>
  </dl>
</template>

<style scoped>
.guest {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}

a {
  color: var(--green);
}
</style>
