<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import MoneyField from '../ui/MoneyField.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { earnings, refresh } = defineProps<{ earnings: Schemas['Earnings']; refresh: () => Promise<void> }>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '提交后这笔钱先从余额中扣除，再转给您。',
    amount: '提现金额',
    everything: (amount: string) => `全部 ${amount}`,
    tooMuch: (amount: string) => `最多可以提现 ${amount}。`,
    approval: (amount: string) => `超过了当前的免审额度（${amount}），门店审核后才会转出。`,
    submit: (amount: string) => `提现 ${amount}`,
  },
  {
    text: 'It leaves your balance now, and is then sent to you.',
    amount: 'Amount',
    everything: (amount) => `All ${amount}`,
    tooMuch: (amount) => `You can withdraw up to ${amount}.`,
    approval: (amount) => `Just now, more than ${amount} needs the shop’s approval, so it will take longer.`,
    submit: (amount) => `Withdraw ${amount}`,
  },
);

const typed = ref<number>();
const amount = computed(() => typed.value ?? earnings.transferable);
const tooMuch = computed(() => amount.value > earnings.transferable);

async function transfer(): Promise<void> {
  await unwrap(api.POST('/transfers', { body: { amount: amount.value } }));
  emit('done');
  await refresh();
}
</script>

<template>
  <SubmitForm :label="t.submit(formatPrice(amount))" :act="transfer" :disabled="tooMuch || amount === 0">
    <p class="muted">{{ t.text }}</p>
    <MoneyField v-model="typed" :label="t.amount" :placeholder="t.everything(formatPrice(earnings.transferable))" />
    <NoticeBox v-if="tooMuch" tone="warning">{{ t.tooMuch(formatPrice(earnings.transferable)) }}</NoticeBox>
    <NoticeBox v-else-if="amount > earnings.without_approval" tone="warning" icon="clock">
      {{ t.approval(formatPrice(earnings.without_approval)) }}
    </NoticeBox>
  </SubmitForm>
</template>
