<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import { DAY, formatMoment, toMillis } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps<Loan>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: (time: string) => `续借免费，应还时间将延到 ${time}。`,
    submit: (days: number) => `续借 ${days} 天`,
    cannot: '这本书不能再续借了：续借次数已用完，或有人在等它。',
  },
  {
    text: (time) => `Renewing is free. The book will be due at ${time}.`,
    submit: (days) => `Keep it ${plural(days, 'more day')}`,
    cannot: 'This loan cannot be renewed: you have no renewals left, or somebody is waiting for the book.',
  },
);

async function renew(): Promise<void> {
  await unwrap(api.POST('/orders/{id}/renew', at(order.id)));
  emit('done');
  await refresh();
}
</script>

<template>
  <SubmitForm v-if="order.can_renew && order.due_at" :label="t.submit(order.terms.loan_days)" :act="renew">
    <p>{{ t.text(formatMoment(toMillis(order.due_at) + order.terms.loan_days * DAY, order.shop.timezone)) }}</p>
  </SubmitForm>
  <NoticeBox v-else tone="quiet">{{ t.cannot }}</NoticeBox>
</template>
