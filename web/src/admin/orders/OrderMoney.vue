<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import ActionButton from '../ui/ActionButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Tone } from '../ui/tone';
import { wordFor } from '../words';
import { t } from './orderWording';

const TONES: Record<string, Tone> = { pending: 'warning', succeeded: 'good', failed: 'bad' };

const props = defineProps<{ order: Schemas['OrderRecord'] }>();
const emit = defineEmits<{ changed: [] }>();

const movements = computed(() =>
  [
    ...props.order.payments.map((payment) => ({
      ...payment,
      title: wordFor(t.providers, payment.provider, t.payment),
      label: wordFor(t.paymentStates, payment.state, t.otherState),
      retryable: false,
    })),
    ...props.order.refunds.map((refund) => ({
      ...refund,
      amount: -refund.amount,
      title: wordFor(t.refundReasons, refund.reason, t.refund),
      label: wordFor(t.refundStates, refund.state, t.otherState),
      retryable: refund.state === 'failed',
    })),
  ].sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at)),
);

async function retry(id: string): Promise<void> {
  await unwrap(api.POST('/admin/refunds/{id}/retry', { params: { path: { id } } }));
  emit('changed');
}
</script>

<template>
  <PanelCard :title="t.money">
    <p v-if="movements.length === 0" class="muted">{{ t.noMoney }}</p>
    <div v-for="movement in movements" :key="movement.id">
      <p class="spread">
        <span>{{ movement.title }}</span>
        <span class="figure">{{ formatMoney(movement.amount) }}</span>
      </p>
      <p class="spread">
        <span class="muted small">{{ formatDateTime(movement.created_at, order.shop.timezone) }}</span>
        <StatusTag :label="movement.label" :tone="wordFor(TONES, movement.state, 'quiet')" />
      </p>
      <ActionButton
        v-if="movement.retryable"
        :label="t.retryRefund"
        :done="t.refundRetried"
        :action="() => retry(movement.id)"
      />
    </div>
  </PanelCard>
</template>
