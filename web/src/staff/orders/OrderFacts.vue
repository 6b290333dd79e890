<script setup lang="ts">
import { computed } from 'vue';
import { formatPhone, t } from '../../admin/orders/orderWording';
import { words } from '../../admin/words';
import { uploadUrl } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { formatDateTime, formatDuration, formatSpan } from '../../shared/time';
import { channelName, problemName } from '../../shared/vocabulary';
import { dotted, present } from '../action';
import type { Fact } from '../fact';
import FactList from '../FactList.vue';
import { loanFacts } from '../lending/loanFacts';
import { t as loans } from '../lending/loanWording';
import PickupFacts from '../pickups/PickupFacts.vue';
import { pickupFacts } from '../pickups/pickups';
import type { StaffBooking, StaffOrder } from '../records';
import { purchaseFacts } from '../sales/purchases';
import { formatEnergy, t as energy } from '../spaces/energy';
import { describeOrder } from './orderSummary';

const props = defineProps<{ order: StaffOrder; wattHours?: number | null }>();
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
    props.wattHours != null && [energy.used, formatEnergy(props.wattHours)],
    booking.reported && [t.reported, problemName(booking.reported)],
  ]);
}

const facts = computed(() => {
  const { order } = props;
  if (isBooking(order)) return bookingFacts(order);
  if (isLoan(order)) return loanFacts(order);
  if (isPurchase(order)) return purchaseFacts(order);
  if (isPickup(order)) return pickupFacts(order);
  return present<Fact>([
    [words.shop, order.shop.name],
    [words.time, when(order.created_at)],
    'bonus' in order && [t.bonus, formatMoney(order.bonus)],
    'card_name' in order && [words.name, dotted(order.card_name, formatDuration(order.minutes))],
  ]);
});
</script>

<template>
  <FactList :facts="facts">
    <template #first>
      <dt>{{ words.guest }}</dt>
      <dd class="guest">
        <span v-if="order.member.name">{{ order.member.name }}</span>
        <a :href="order.member.phone ? `tel:${order.member.phone}` : undefined">{{
          formatPhone(order.member.phone)
        }}</a>
        <RouterLink :to="`/members/${order.member.id}`">{{ t.seeMember }}</RouterLink>
      </dd>
    </template>
    <template v-if="isLoan(order) && order.return_photo">
      <dt>{{ loans.photo }}</dt>
      <dd class="photo">
        <a :href="uploadUrl(order.return_photo)" target="_blank" rel="noopener">
          <img :src="uploadUrl(order.return_photo, 'small')" :alt="loans.photo" />
        </a>
      </dd>
    </template>
    <PickupFacts v-if="isPickup(order)" :pickup="order" />
  </FactList>
</template>

<style scoped>
.guest a {
  min-height: 24px;
}

.guest {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}

a {
  color: var(--green);
}

.photo {
  align-self: start;
}

img {
  max-width: 100%;
  height: 140px;
  border-radius: 8px;
  object-fit: cover;
}
</style>
