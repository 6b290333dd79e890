<script setup lang="ts">
import { useOrders } from '../../staff/orders/useOrders';
import { useSearch } from '../../staff/useSearch';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SearchInput from '../ui/SearchInput.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import OrderTable from './OrderTable.vue';
import { stateOptions, t } from './orderWording';

const shopId = useQueryParam('shop');
const state = useQueryParam('state');
const { typed, search } = useSearch();
const orders = useOrders(() => ({ shop_id: shopId.value, state: state.value, q: search.value }));
</script>

<template>
  <PageHeader :title="words.orders">
    <SearchInput v-model="typed" :label="t.search" />
    <ShopFilter v-model="shopId" />
    <FilterSelect v-model="state" :options="stateOptions()" :label="words.status" />
  </PageHeader>
  <PanelCard flush>
    <PagedList :pages="orders">
      <template #default="{ items }"><OrderTable :orders="items" /></template>
      <template #empty>
        <EmptyState v-if="shopId || state || search" icon="receipt" :title="t.noMatch" :hint="t.noMatchHint" />
        <EmptyState v-else icon="receipt" :title="t.empty" :hint="t.emptyHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>
