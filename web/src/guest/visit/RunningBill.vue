<!-- What finishing now would cost, set against what has been paid. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Booking } from '../../shared/orders';
import { heldFor } from '../orders/status';
import { explainRounding } from '../orders/terms';
import AmountRow from '../ui/AmountRow.vue';
import LineRows from '../ui/LineRows.vue';

const { order, bill } = defineProps<{ order: Booking; bill: Schemas['Bill'] }>();

const t = defineMessages(
  { paid: '已支付', paidWithDeposit: '已支付（含押金）', back: '现在结束可退回', owed: '现在结束需补缴' },
  {
    paid: 'Paid',
    paidWithDeposit: 'Paid, deposit included',
    back: 'Back to you if you finish now',
    owed: 'Left to pay if you finish now',
  },
);

const left = computed(() => heldFor(order) - bill.total);
const rounding = computed(() => order.metered && explainRounding(bill.lines, bill.used_minutes));
</script>

<template>
  <p v-if="rounding" class="muted">{{ rounding }}</p>
  <dl>
    <LineRows :lines="bill.lines" :total="bill.total" />
    <AmountRow :label="order.deposit ? t.paidWithDeposit : t.paid" :amount="heldFor(order)" />
    <AmountRow :label="left < 0 ? t.owed : t.back" :amount="Math.abs(left)" strong />
  </dl>
</template>
