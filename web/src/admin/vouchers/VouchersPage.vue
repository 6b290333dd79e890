<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { useCurrent } from '../../staff/useCurrent';
import { useSearch } from '../../staff/useSearch';
import { zoneOf } from '../catalog';
import OfferTabs from '../offers/OfferTabs.vue';
import { can } from '../session';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import LinkButton from '../ui/LinkButton.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SearchInput from '../ui/SearchInput.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Tone } from '../ui/tone';
import { useQueryParam } from '../useQueryParam';
import { knownIn, optionsOf, words } from '../words';
import { t } from './voucherWording';

const TONES: Record<Schemas['VoucherState'], Tone> = {
  listed: 'coming',
  consuming: 'warning',
  used: 'good',
  returning: 'warning',
  reversed: 'quiet',
  exchanged: 'quiet',
  refused: 'bad',
};

const state = useQueryParam('state');
const { typed, search } = useSearch();

function page(cursor?: string) {
  const query = { cursor, state: knownIn(TONES, state.value), q: search.value || undefined };
  return unwrap(api.GET('/admin/vouchers', { params: { query } }));
}

const vouchers = useCurrent('board', usePages(page, [state, search]));
</script>

<template>
  <PageHeader :title="words.offers" :intro="t.vouchersIntro">
    <SearchInput v-model="typed" :label="t.search" />
    <FilterSelect v-model="state" :options="optionsOf({ '': words.anyStatus, ...t.states })" :label="words.status" />
    <LinkButton v-if="can('administer')" to="/imports?kind=vouchers">{{ t.import }}</LinkButton>
  </PageHeader>
  <OfferTabs />
  <PanelCard flush>
    <PagedList :pages="vouchers">
      <template #default="{ items }">
        <DataTable v-slot="{ row }" :headings="t.headings" :rows="items">
          <td class="code">{{ row.code }}</td>
          <td>
            {{ row.name }}
            <p class="muted small">{{ t.platforms[row.platform] }}</p>
          </td>
          <td class="figure">{{ formatMoney(row.price) }}</td>
          <td class="figure">
            <RouterLink v-if="row.order_id" :to="`/orders/${row.order_id}`">{{ row.order_number }}</RouterLink>
          </td>
          <td><StatusTag :label="t.states[row.state]" :tone="TONES[row.state]" /></td>
          <td class="figure muted">{{ formatDateTime(row.redeemed_at ?? row.created_at, zoneOf()) }}</td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState v-if="state || search" icon="coupon" :title="t.noMatch" />
        <EmptyState v-else icon="coupon" :title="t.none" :hint="t.noneHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>

<style scoped>
.code {
  max-width: 240px;
  overflow-wrap: anywhere;
}
</style>
