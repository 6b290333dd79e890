<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { loanLineName } from '../../shared/lendingWording';
import { formatPrice } from '../../shared/money';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import AmountRow from '../ui/AmountRow.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import RulesBox from '../ui/RulesBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { useLendingRules } from './useLendingRules';

const LOSSES = ['lost', 'damaged'] as const;

const { order, refresh } = defineProps<OrderProps<Loan>>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    what: '发生了什么',
    losses: { lost: '书丢了', damaged: '书损坏了' },
    total: '合计',
    credit: (points: number) => `信用分扣 ${points} 分。`,
    deposit: (amount: string) => `先从 ${amount} 押金中扣除。`,
    lost: '以后找到了还回来，赔偿和扣分都会撤销。',
    damaged: '提交后不能撤回，这本书也不能再还进书柜。',
    submit: '确认并赔偿',
  },
  {
    what: 'What happened',
    losses: { lost: 'It is lost', damaged: 'It is damaged' },
    total: 'Total',
    credit: (points) => `Your credit drops by ${plural(points, 'point')}.`,
    deposit: (amount) => `Your ${amount} deposit goes towards it.`,
    lost: 'If you find and return it later, the compensation and that penalty are undone.',
    damaged: 'This cannot be undone, and no cabinet will take the book back.',
    submit: 'Confirm and accept the cost',
  },
);

const { data: rules } = useLendingRules();
const loss = ref<Schemas['BookLoss']>();
const choices = computed(() => LOSSES.map((value) => ({ value, text: t.losses[value] })));

async function declareLoss(): Promise<void> {
  if (!loss.value) return;
  await unwrap(api.POST('/orders/{id}/declare', { ...at(order.id), body: { loss: loss.value } }));
  emit('done');
  await refresh();
}
</script>

<template>
  <SubmitForm :label="t.submit" :act="declareLoss" :disabled="!loss">
    <ChoiceGroup v-model="loss" :label="t.what" :choices="choices" :columns="2" />
    <dl>
      <AmountRow v-if="order.total" :label="loanLineName('fine')" :amount="order.total" />
      <AmountRow :label="loanLineName('compensation')" :amount="order.compensation" />
      <AmountRow :label="t.total" :amount="order.total + order.compensation" strong />
    </dl>
    <RulesBox
      v-if="rules?.loss_points || order.deposit || loss"
      :rules="[
        ['shield', rules?.loss_points ? t.credit(rules.loss_points) : ''],
        ['wallet', order.deposit ? t.deposit(formatPrice(order.deposit)) : ''],
        ['info', loss ? t[loss] : ''],
      ]"
    />
  </SubmitForm>
</template>
