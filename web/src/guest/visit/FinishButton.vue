<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import ConfirmedAction from '../orders/ConfirmedAction.vue';
import type { OrderProps } from '../orders/orderProps';
import { describeEarlyFinish } from '../orders/terms';
import AmountRow from '../ui/AmountRow.vue';
import NoticeBox from '../ui/NoticeBox.vue';

const { order } = defineProps<OrderProps>();

const t = defineMessages(
  {
    finish: { label: '结束使用', title: '现在结束吗？', confirm: '结束并结算', dismiss: '继续使用' },
    withLock: '结束后将断电且无法再开门，请带好物品。',
    withoutLock: '结束后会断电，请带好随身物品。',
    canCancel: '您还没有进门，现在仍可免费取消预订。',
    cost: '本次费用',
    paid: '已支付',
    back: '退回给您',
    owed: '还需补缴',
  },
  {
    finish: { label: 'Finish', title: 'Finish your visit?', confirm: 'Finish and settle', dismiss: 'Stay longer' },
    withLock: 'The power goes off and the door will not open again, so take your things with you.',
    withoutLock: 'The power goes off, so take your things with you.',
    canCancel: 'You have not gone in, so you can still cancel for free instead.',
    cost: 'Your visit',
    paid: 'Paid',
    back: 'You get back',
    owed: 'Left to pay',
  },
);

const early = computed(() => order.state !== 'overtime');
/** Only the server can reprice the time used, so then the sheet promises no amount. */
const repriced = computed(() => early.value && order.early_finish === 'charge_used');
const held = computed(() => order.paid - order.refunded - order.refunding);
const finish = () => unwrap(api.POST('/orders/{id}/finish', { params: { path: { id: order.id } } }));
</script>

<template>
  <ConfirmedAction :wording="t.finish" :act="finish" :refresh="refresh" :prominent="!early">
    <p>{{ order.has_lock ? t.withLock : t.withoutLock }}</p>
    <p v-if="early" class="muted">{{ describeEarlyFinish(order) }}</p>
    <NoticeBox v-if="order.cancellation_fee === 0" tone="warning">{{ t.canCancel }}</NoticeBox>
    <dl v-if="!repriced">
      <AmountRow :label="t.paid" :amount="held" />
      <AmountRow :label="t.cost" :amount="order.total" />
      <AmountRow :label="held < order.total ? t.owed : t.back" :amount="Math.abs(held - order.total)" strong />
    </dl>
  </ConfirmedAction>
</template>
