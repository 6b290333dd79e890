<script setup lang="ts">
import { computed, toRefs } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { problemName } from '../../shared/vocabulary';
import OrderDoors from '../door/OrderDoors.vue';
import { sellsGoods } from '../offerings';
import OrderBill from '../orders/OrderBill.vue';
import type { OrderProps } from '../orders/orderProps';
import { isRunning } from '../orders/status';
import VisitPurchases from '../purchases/VisitPurchases.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import FinishButton from './FinishButton.vue';
import MoveOffer from './MoveOffer.vue';
import PauseForm from './PauseForm.vue';
import PendingChange from './PendingChange.vue';
import RunningBill from './RunningBill.vue';
import TimeReminder from './TimeReminder.vue';
import VisitClock from './VisitClock.vue';
import VisitTools from './VisitTools.vue';

const props = defineProps<OrderProps>();
const { order } = toRefs(props);

const t = defineMessages(
  { bill: '费用明细', liveBill: '实时账单', reported: (problem: string) => `已向门店反馈：${problem}` },
  { bill: 'Bill', liveBill: 'Live bill', reported: (problem) => `Reported to the shop: ${problem.toLowerCase()}` },
);

// Loaded apart from the order, so that the door never waits for it.
const { data, error, reload } = useLoad(
  async () => (isRunning(order.value) ? unwrap(api.GET('/orders/{id}/bill', at(order.value.id))) : undefined),
  [order],
);
const bill = computed(() => (error.value ? undefined : data.value));

const moveUntil = computed(() => {
  const { reported, can_move_until: until } = order.value;
  return reported && until && now.value < toMillis(until) ? until : undefined;
});
const endingSoon = computed(() => {
  const { state, entered_at, metered, remind_at } = order.value;
  return state === 'overtime' || ((entered_at || metered) && now.value >= toMillis(remind_at));
});
/** The door gives way when something else needs the guest first. In overtime every minute costs, so finishing does. */
const doorComesFirst = computed(() => {
  const { state, pending_change, entered_at } = order.value;
  return state !== 'paused' && !pending_change && !moveUntil.value && !(entered_at && endingSoon.value);
});
/** Finishing would bill a guest who is stuck outside, and who may be owed a full refund instead. */
const stuckOutside = computed(() => {
  const { locked_out, entered_at, unlock, code_shown } = order.value;
  // A lock that is offline cannot say that its code was used.
  if (code_shown) return false;
  return locked_out || (!entered_at && unlock?.state === 'opening');
});
</script>

<template>
  <VisitClock :order="order" :bill="bill" />
  <NoticeBox v-if="order.reported" tone="quiet" icon="check">{{ t.reported(problemName(order.reported)) }}</NoticeBox>
  <MoveOffer v-if="moveUntil" :key="order.space_id" v-bind="props" :until="moveUntil" />
  <PauseForm v-if="order.state === 'paused'" class="card" v-bind="props" />
  <PendingChange v-if="order.pending_change" v-bind="props" :change="order.pending_change" />
  <TimeReminder v-else-if="endingSoon" v-bind="props" />
  <FinishButton v-if="order.state === 'overtime'" v-bind="props" :bill="bill" />
  <OrderDoors v-bind="props" :compact="!doorComesFirst" />
  <VisitTools v-bind="props" />
  <FinishButton v-if="['in_progress', 'paused'].includes(order.state) && !stuckOutside" v-bind="props" :bill="bill" />
  <VisitPurchases v-if="sellsGoods" :visit="order" />
  <section class="card stack">
    <template v-if="order.metered && isRunning(order)">
      <h2>{{ t.liveBill }}</h2>
      <RunningBill v-if="bill" :order="order" :bill="bill" />
      <LoadNotice v-else :error="error" @retry="reload" />
    </template>
    <template v-else>
      <h2>{{ t.bill }}</h2>
      <OrderBill :order="order" />
    </template>
  </section>
</template>
