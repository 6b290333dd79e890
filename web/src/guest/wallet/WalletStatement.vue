<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { walletEntryName } from '../../shared/vocabulary';
import { member } from '../account/member';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StatementEntry from '../ui/StatementEntry.vue';

defineProps<{ zone: string }>();

const t = defineMessages(
  {
    title: '余额明细',
    empty: '还没有充值或消费记录。',
    withdraw: '点开一笔充值可申请退回',
    bonus: (amount: string) => `含赠送 ${amount}`,
    left: (amount: string) => `余额 ${amount}`,
    payout: '共享图书的赔偿金',
    scrap: '废品回收款',
    payoutUndone: '款项撤回',
  },
  {
    title: 'Statement',
    empty: 'Nothing has gone in or out yet.',
    withdraw: 'Open a top-up to withdraw it',
    bonus: (amount) => `${amount} of it bonus`,
    left: (amount) => `Balance ${amount}`,
    payout: 'Compensation for a book you shared',
    scrap: 'For your recycling',
    payoutUndone: 'Taken back',
  },
);

const { data, error, loading, reload, showMore } = usePages(
  (cursor) => unwrap(api.GET('/wallet/entries', { params: { query: { cursor } } })),
  [() => member.value?.balance],
);

const formatChange = (amount: number) => `${amount > 0 ? '+' : ''}${formatMoney(amount)}`;
</script>

<template>
  <LoadState v-if="!data" :error="error" @retry="reload" />
  <section v-else class="card stack">
    <div class="row">
      <h2 class="grow">{{ t.title }}</h2>
      <span v-if="data.items.some(({ kind }) => kind === 'topup')" class="muted">{{ t.withdraw }}</span>
    </div>
    <p v-if="data.items.length === 0" class="muted">{{ t.empty }}</p>
    <ul v-else>
      <!-- A shared book's payout names no order, as that is the borrower's. A pickup's does. -->
      <StatementEntry
        v-for="({ kind, at, cash, bonus, balance, order_id }, index) in data.items"
        :key="index"
        :name="kind === 'payout' && cash < 0 ? t.payoutUndone : walletEntryName(kind)"
        :change="formatChange(cash + bonus)"
        :gained="cash + bonus > 0"
        :details="[
          formatDateTime(at, zone),
          bonus ? t.bonus(formatMoney(Math.abs(bonus))) : '',
          kind === 'payout' ? (order_id ? t.scrap : t.payout) : '',
        ]"
        :left="t.left(formatMoney(balance))"
        :order-id="order_id"
      />
    </ul>
    <ErrorNotice :error="error" />
    <MoreButton v-if="data.next" :loading="loading" @click="showMore" />
  </section>
</template>
