<!-- What the member was paid for scrap or for a shared book, and its withdrawals. Absent for those who never were. -->
<script setup lang="ts">
import { computed, onScopeDispose } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { transferStateName } from '../../shared/pickupWording';
import { onNotice, pushConnected } from '../../shared/push';
import { formatDateTime } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { usePages } from '../../shared/usePages';
import { usePolling } from '../../shared/usePolling';
import { member, reloadMember } from '../account/member';
import AmountRow from '../ui/AmountRow.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import MoreButton from '../ui/MoreButton.vue';
import SheetButton from '../ui/SheetButton.vue';
import type { Tone } from '../ui/tone';
import { takeErrand } from '../wechat/oauth';
import ConfirmReceipt from './ConfirmReceipt.vue';
import { sendTransfer } from './startTransfer';
import TransferForm from './TransferForm.vue';

const PAGE_SIZE = 5;
const TONES: Record<Schemas['TransferState'], Tone> = {
  pending: 'warning',
  sending: 'warning',
  unsent: 'warning',
  succeeded: 'good',
  rejected: 'quiet',
};

defineProps<{ zone: string }>();

const t = defineMessages(
  {
    title: '我的收入',
    earned: '累计收入',
    transferable: '可提现',
    withdraw: '提现',
    states: { unsent: '没能自动转账，门店会另行付给您', rejected: '已退回余额' } as Partial<Record<string, string>>,
    inPerson: '门店当面支付',
  },
  {
    title: 'Earnings',
    earned: 'Earned so far',
    transferable: 'You can withdraw',
    withdraw: 'Withdraw',
    states: { unsent: 'It could not be sent, so the shop will arrange it', rejected: 'Back in your wallet' },
    inPerson: 'Handed over by the shop',
  },
);

const earnings = useLoad(() => unwrap(api.GET('/wallet/earnings')), [() => member.value?.balance]);
const transfers = usePages((cursor) =>
  unwrap(api.GET('/transfers', { params: { query: { cursor, limit: PAGE_SIZE } } })),
);

async function refresh(): Promise<void> {
  await Promise.all([reloadMember(), earnings.reload(), transfers.reload()]);
}

onScopeDispose(onNotice(({ type }) => type === 'transfer' && void refresh()));
const listed = computed(() => transfers.data.value?.items ?? []);
const unconfirmed = computed(() => listed.value.filter(({ confirmation }) => confirmation));
usePolling(refresh, () => {
  // WeChat asks for the member's confirmation a moment after the transfer is made.
  if (listed.value.some(({ provider, state }) => provider === 'wechat_pay' && state === 'sending')) return 3000;
  return pushConnected.value ? 60_000 : 10_000;
});

const resumed = useAction((amount: number) => sendTransfer({ amount, provider: 'wechat_pay' }).then(refresh));
const errand = takeErrand();
if (errand?.type === 'transfer') void resumed.run(errand.amount);

function explain({ state, provider, answer }: Schemas['Transfer']): (string | null | undefined)[] {
  return [state === 'succeeded' && provider === 'offline' ? t.inPerson : t.states[state], answer];
}
</script>

<template>
  <section v-if="earnings.data.value?.earned || listed.length > 0" class="card stack">
    <h2>{{ t.title }}</h2>
    <ErrorNotice :error="resumed.error.value" />
    <ConfirmReceipt v-for="transfer in unconfirmed" :key="transfer.id" :transfer="transfer" :refresh />
    <template v-if="earnings.data.value">
      <dl>
        <AmountRow :label="t.earned" :amount="earnings.data.value.earned" />
        <AmountRow :label="t.transferable" :amount="earnings.data.value.transferable" strong />
      </dl>
      <SheetButton
        v-if="earnings.data.value.transferable > 0"
        v-slot="{ close }"
        :label="t.withdraw"
        :prominent="unconfirmed.length === 0"
      >
        <TransferForm :earnings="earnings.data.value" :refresh @done="close" />
      </SheetButton>
    </template>
    <ul v-if="listed.length > 0">
      <li v-for="transfer in listed" :key="transfer.id" class="row">
        <div class="grow">
          <p class="figure">{{ formatMoney(transfer.amount) }}</p>
          <p class="muted">
            {{ [formatDateTime(transfer.created_at, zone), ...explain(transfer)].filter(Boolean).join(' · ') }}
          </p>
        </div>
        <span class="badge" :class="`tone-${TONES[transfer.state]}`">{{ transferStateName(transfer.state) }}</span>
      </li>
    </ul>
    <MoreButton v-if="transfers.data.value?.next" :loading="transfers.loading.value" @click="transfers.showMore" />
  </section>
  <ErrorNotice :error="earnings.error.value ?? transfers.error.value" />
</template>

<style scoped>
li {
  padding: 10px 0;
  border-top: 1px solid var(--line);
}

li:last-child {
  padding-bottom: 0;
}
</style>
