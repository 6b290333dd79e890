<!-- An extension or a change that is held, and takes effect once it is paid. -->
<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Booking } from '../../shared/orders';
import { formatEndTime, formatSpan } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import HoldCountdown from '../orders/HoldCountdown.vue';
import type { OrderProps } from '../orders/orderProps';
import PayButton from '../payment/PayButton.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import VoucherPayment from '../vouchers/VoucherPayment.vue';

const { order, refresh } = defineProps<OrderProps & { change: NonNullable<Booking['pending_change']> }>();

const t = defineMessages(
  {
    extension: (time: string) => `续时到 ${time}`,
    change: (space: string, span: string) => `改为 ${space} · ${span}`,
    text: '付款后生效，不付款则原订单不变。',
    drop: '不用了',
  },
  {
    extension: (time) => `Stay until ${time}`,
    change: (space, span) => `Change to ${space} · ${span}`,
    text: 'It takes effect when you pay. If you do not, nothing changes.',
    drop: 'Never mind',
  },
);

const drop = useAction(async () => {
  await unwrap(api.POST('/orders/{id}/drop-change', at(order.id)));
  await refresh();
});
</script>

<template>
  <section class="card stack centred">
    <div>
      <h2 v-if="change.kind === 'extension'">
        {{ t.extension(formatEndTime(change.start, change.end, order.shop.timezone)) }}
      </h2>
      <h2 v-else>{{ t.change(change.space_name, formatSpan(change.start, change.end, order.shop.timezone)) }}</h2>
      <p class="muted">{{ t.text }}</p>
    </div>
    <HoldCountdown v-if="order.expires_at" :until="order.expires_at" />
    <VoucherPayment v-if="change.kind === 'extension'" :order="order" :refresh="refresh">
      <PayButton :order="order" :after-paying="refresh" />
    </VoucherPayment>
    <PayButton v-else :order="order" :after-paying="refresh" />
    <ErrorNotice :error="drop.error.value" />
    <button class="link" :disabled="drop.busy.value" @click="drop.run">{{ t.drop }}</button>
  </section>
</template>

<style scoped>
.link {
  height: 40px;
  margin: -8px 0;
}
</style>
