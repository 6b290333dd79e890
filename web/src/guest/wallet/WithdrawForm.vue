<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import type { OrderProps } from '../orders/orderProps';
import AmountRow from '../ui/AmountRow.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps<Schemas['Order']>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '提交后这笔钱先从余额中扣除，门店同意后原路退回；不同意则连同赠送一起恢复。',
    spent: '这笔充值已经用完，没有可退回的金额。',
    forfeited: '作废的赠送',
    back: '退回给您',
    submit: '提交申请',
  },
  {
    text: 'It leaves your balance now, and goes back the way you paid once the shop agrees. If they decline, it returns with its bonus.',
    spent: 'This top-up has been spent, so there is nothing to withdraw.',
    forfeited: 'Bonus you give up',
    back: 'You get back',
    submit: 'Send request',
  },
);

const { data: quote, error, reload } = useLoad(() => unwrap(api.GET('/orders/{id}/withdrawal-quote', at(order.id))));

async function withdraw(): Promise<void> {
  await unwrap(api.POST('/orders/{id}/withdraw', at(order.id)));
  emit('done');
  await refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <LoadNotice v-if="!quote" :error="error" @retry="reload" />
  <p v-else-if="quote.amount === 0">{{ t.spent }}</p>
  <SubmitForm v-else :label="t.submit" :act="withdraw">
    <p>{{ t.text }}</p>
    <dl>
      <AmountRow v-if="quote.forfeited" :label="t.forfeited" :amount="quote.forfeited" />
      <AmountRow :label="t.back" :amount="quote.amount" strong />
    </dl>
  </SubmitForm>
</template>
