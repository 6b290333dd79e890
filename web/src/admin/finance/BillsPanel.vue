<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDay } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { useCurrent } from '../../staff/useCurrent';
import { zoneOf } from '../catalog';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import type { Status, Tone } from '../ui/tone';
import { useQueryParam } from '../useQueryParam';
import { t } from './financeWording';

type Bill = Schemas['ProviderBill'];

const TONES: Record<Bill['state'], Tone> = { awaited: 'coming', reconciled: 'good', unavailable: 'bad' };
const AMOUNTS = ['received', 'refunded', 'fees'] as const;

defineProps<{ accounts: Schemas['MerchantAccount'][] }>();

const accountId = useQueryParam('account');
const page = (cursor?: string) =>
  unwrap(api.GET('/admin/bills', { params: { query: { cursor, account_id: accountId.value || undefined } } }));
const bills = useCurrent('alert', usePages(page, [accountId]));

function statusOf({ state, open_discrepancies: open }: Bill): Status {
  return open > 0 ? { label: t.open(open), tone: 'warning' } : { label: t.states[state], tone: TONES[state] };
}
</script>

<template>
  <PanelCard :title="t.bills" flush>
    <template v-if="accounts.length > 1" #action>
      <FilterSelect
        v-model="accountId"
        :options="[
          { value: '', label: t.allAccounts },
          ...accounts.map(({ id, name }) => ({ value: id, label: name })),
        ]"
        :label="t.account"
      />
    </template>
    <PagedList :pages="bills">
      <template #default="{ items }">
        <DataTable v-slot="{ row }" :headings="t.headings" :rows="items">
          <td class="figure">{{ formatDay(row.date, zoneOf()) }}</td>
          <td>{{ row.account_name }}</td>
          <td class="figure">{{ row.state === 'reconciled' ? row.lines : '—' }}</td>
          <td v-for="name in AMOUNTS" :key="name" class="figure">
            {{ row.state === 'reconciled' ? formatMoney(row[name]) : '—' }}
          </td>
          <td>
            <StatusTag v-bind="statusOf(row)" />
            <p v-if="row.applied > 0" class="muted small">{{ t.applied(row.applied) }}</p>
            <TechnicalDetails v-if="row.error" :text="row.error" />
          </td>
        </DataTable>
      </template>
      <template #empty><EmptyState icon="receipt" :title="t.noBills" :hint="t.noBillsHint" /></template>
    </PagedList>
  </PanelCard>
</template>
