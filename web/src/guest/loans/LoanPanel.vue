<!-- The top of a loan's page: the book, and what to do next. -->
<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import type { Loan } from '../../shared/orders';
import { MINUTE, toMillis } from '../../shared/time';
import BookLine from '../books/BookLine.vue';
import HoldPanel from '../orders/HoldPanel.vue';
import type { OrderProps } from '../orders/orderProps';
import { statusOf } from '../orders/status';
import DisputeStatus from './DisputeStatus.vue';
import DuePanel from './DuePanel.vue';
import LoanOutcome from './LoanOutcome.vue';
import LoanTools from './LoanTools.vue';
import PickupPanel from './PickupPanel.vue';
import ReturningPanel from './ReturningPanel.vue';
import ReturnPhoto from './ReturnPhoto.vue';

/** The door may close before the photo has been chosen or sent. */
const PHOTO_OFFERED_MS = 10 * MINUTE;

const props = defineProps<OrderProps<Loan>>();

const state = computed(() => props.order.loan_state);
const status = computed(() => statusOf(props.order));
const wantsPhoto = computed(() => {
  const { sensing, returned_at, unlock, dispute } = props.order;
  if (sensing !== 'door' || unlock !== 'opened' || dispute) return false;
  return returned_at ? now.value - toMillis(returned_at) < PHOTO_OFFERED_MS : state.value === 'returning';
});
</script>

<template>
  <RouterLink class="row" :to="`/books/${order.title_id}`">
    <BookLine :book="order" />
    <span class="badge" :class="`tone-${status.tone}`">{{ status.text }}</span>
  </RouterLink>
  <DisputeStatus v-if="order.dispute" :dispute="order.dispute" />
  <HoldPanel v-if="state === 'pending_payment'" v-bind="props" />
  <PickupPanel v-else-if="state === 'awaiting_pickup'" v-bind="props" />
  <DuePanel
    v-else-if="(state === 'borrowed' || state === 'overdue') && order.due_at"
    v-bind="props"
    :due-at="order.due_at"
  />
  <ReturningPanel v-else-if="state === 'returning'" :order="order" />
  <LoanOutcome v-else v-bind="props" />
  <ReturnPhoto v-if="wantsPhoto" v-bind="props" />
  <LoanTools v-bind="props" />
</template>
