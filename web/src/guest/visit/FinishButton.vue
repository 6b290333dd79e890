<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import ConfirmedAction from '../orders/ConfirmedAction.vue';
import type { OrderProps } from '../orders/orderProps';
import { describeEarlyFinish } from '../orders/terms';
import NoticeBox from '../ui/NoticeBox.vue';
import RunningBill from './RunningBill.vue';

const { order } = defineProps<OrderProps & { bill?: Schemas['Bill'] }>();

const t = defineMessages(
  {
    finish: { label: '结束使用', title: '现在结束吗？', confirm: '结束并结算', dismiss: '继续使用' },
    withLock: '结束后将断电且无法再开门，请带好物品。',
    withoutLock: '结束后会断电，请带好随身物品。',
    canCancel: '您还没有进门，现在仍可免费取消预订。',
  },
  {
    finish: { label: 'Finish', title: 'Finish your visit?', confirm: 'Finish and settle', dismiss: 'Stay longer' },
    withLock: 'The power goes off and the door will not open again, so take your things with you.',
    withoutLock: 'The power goes off, so take your things with you.',
    canCancel: 'You have not gone in, so you can still cancel for free instead.',
  },
);

const early = computed(() => order.state !== 'overtime');
const finish = () => unwrap(api.POST('/orders/{id}/finish', at(order.id)));
</script>

<template>
  <ConfirmedAction :wording="t.finish" :act="finish" :refresh="refresh" :prominent="!early && !order.pending_change">
    <p>{{ order.has_lock ? t.withLock : t.withoutLock }}</p>
    <p v-if="early && !order.metered" class="muted">{{ describeEarlyFinish(order) }}</p>
    <NoticeBox v-if="order.cancellation_fee === 0" tone="warning">{{ t.canCancel }}</NoticeBox>
    <RunningBill v-if="bill" :order="order" :bill="bill" />
  </ConfirmedAction>
</template>
