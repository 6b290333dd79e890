<script setup lang="ts">
import { computed } from 'vue';
import { t } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Status, Tone } from '../../admin/ui/tone';
import { wordFor } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { providerName } from '../../shared/vocabulary';
import type { Action } from '../action';
import { failedRefundActions } from './moneyActions';

const TONES: Record<string, Tone> = { pending: 'warning', succeeded: 'good', failed: 'bad' };
const FREEZE_TONES: Record<Schemas['FreezeState'], Tone> = {
  requested: 'warning',
  frozen: 'coming',
  capturing: 'warning',
  captured: 'good',
  released: 'quiet',
  lost: 'bad',
};

const props = defineProps<{ order: Schemas['OrderRecord'] }>();
defineSlots<{ default(props: { actions: Action[] }): unknown }>();

function statusOf(labels: Record<string, string>, state: string): Status {
  return { label: wordFor(labels, state, t.otherState), tone: wordFor(TONES, state, 'quiet') };
}

function describePayment(payment: Schemas['Payment']) {
  const { state, freeze_state: freeze, captured, amount } = payment;
  return {
    ...payment,
    title: providerName(payment.provider),
    status:
      freeze && state !== 'closed'
        ? { label: t.freezeStates[freeze], tone: FREEZE_TONES[freeze] }
        : statusOf(t.paymentStates, state),
    note: freeze === 'captured' && captured && captured < amount ? t.captured(formatMoney(captured)) : undefined,
    actions: [],
  };
}

function describeRefund(refund: Schemas['Refund']) {
  const paidInPerson = props.order.payments.some(
    ({ id, provider }) => id === refund.payment_id && provider === 'offline',
  );
  const failed = refund.state === 'failed';
  const byHand: Status = { label: t.toHandBack, tone: 'warning' };
  return {
    ...refund,
    amount: -refund.amount,
    title: t.refundReasons[refund.reason],
    status: failed && paidInPerson ? byHand : statusOf(t.refundStates, refund.state),
    note: undefined,
    actions: failed ? failedRefundActions(refund, paidInPerson) : [],
  };
}

const movements = computed(() =>
  [...props.order.payments.map(describePayment), ...props.order.refunds.map(describeRefund)].sort(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at),
  ),
);
</script>

<template>
  <p v-if="movements.length === 0" class="muted">{{ t.noMoney }}</p>
  <div v-for="movement in movements" :key="movement.id" class="movement">
    <p class="spread">
      <span>{{ movement.title }}</span>
      <span class="figure">{{ formatMoney(movement.amount) }}</span>
    </p>
    <p class="spread">
      <span class="muted small">{{ formatDateTime(movement.created_at, order.shop.timezone) }}</span>
      <StatusTag v-bind="movement.status" />
    </p>
    <p v-if="movement.note" class="muted small">{{ movement.note }}</p>
    <slot :actions="movement.actions" />
  </div>
</template>

<style scoped>
.movement {
  display: grid;
  gap: 3px;
}
</style>
