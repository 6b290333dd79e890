<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import OpenableCell from '../cabinets/OpenableCell.vue';
import HoldCountdown from '../orders/HoldCountdown.vue';
import type { OrderProps } from '../orders/orderProps';
import { openCell } from './openCell';

const { order } = defineProps<OrderProps<Loan>>();

const t = defineMessages(
  {
    code: '取书码',
    keypad: '也可以在书柜的键盘上输入取书码',
    cancelOrRetry: '已通知门店。您可以再试一次，或取消预约，不扣信用分。',
    retryOrLeave: '已通知门店。您可以再试一次；不取了也没关系，预约到时自动结束，不扣信用分。',
  },
  {
    code: 'Pickup code',
    keypad: 'Or type this code on the cabinet’s keypad',
    cancelOrRetry: 'We have alerted the shop. Try again, or cancel at no cost to your credit.',
    retryOrLeave:
      'We have alerted the shop. Try again, or just leave it: the reservation ends at no cost to your credit.',
  },
);

// While the door may have opened after all, the reservation cannot be cancelled.
const wayOut = computed(() => (order.awaits_report ? t.retryOrLeave : t.cancelOrRetry));
</script>

<template>
  <section class="card stack">
    <OpenableCell
      :visit="order"
      purpose="take"
      :way-out="wayOut"
      :phone="order.shop.phone"
      :request="() => openCell(order.id)"
      :refresh="refresh"
    />
    <div class="code centred">
      <p class="muted">{{ t.keypad }}</p>
      <output class="figure" :aria-label="t.code">{{ order.pickup_code }}</output>
    </div>
    <HoldCountdown v-if="order.held_until" :until="order.held_until" />
  </section>
</template>

<style scoped>
.code {
  padding-top: 4px;
}

output {
  padding-left: 0.2em;
  font-size: 34px;
  font-weight: 700;
  letter-spacing: 0.2em;
  line-height: 1.3;
}
</style>
