<script setup lang="ts">
import { NInput, NSelect } from 'naive-ui';
import { ref, watch } from 'vue';
import { api, unwrap } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatSpan } from '../../shared/time';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useLive } from '../useLive';
import { usePages } from '../usePages';
import { useQueryParam } from '../useQueryParam';
import { useSettled } from '../useSettled';
import { optionsOf, words } from '../words';
import { formatPhone, orderStatus, t } from './orderWording';

const shopId = useQueryParam('shop');
const state = useQueryParam('state');
const search = useQueryParam('q');

// Phone numbers are shown, and so copied, with spaces in them.
const typed = ref(search.value);
watch(
  useSettled(() => typed.value.replace(/\s/g, '')),
  (settled) => (search.value = settled),
);

watch(search, (next) => next || (typed.value = ''));

const orders = usePages(
  (cursor) => {
    const filters = {
      shop_id: shopId.value || undefined,
      state: state.value || undefined,
      q: search.value || undefined,
    };
    return unwrap(api.GET('/admin/orders', { params: { query: { cursor, ...filters } } }));
  },
  [shopId, state, search],
);
useLive('board', orders.reload);
</script>

<template>
  <PageHeader :title="words.orders">
    <NInput
      v-model:value="typed"
      class="search"
      clearable
      :placeholder="t.search"
      :input-props="{ 'aria-label': t.search }"
    />
    <ShopFilter v-model="shopId" />
    <NSelect
      v-model:value="state"
      class="filter"
      :options="optionsOf({ '': t.allStates, ...t.states })"
      :aria-label="words.status"
    />
  </PageHeader>
  <PanelCard flush>
    <PagedList :pages="orders">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[t.number, words.space, words.time, words.guest, t.amount, words.status]"
          :rows="items"
          :link="(order) => `/orders/${order.id}`"
        >
          <td>
            <RouterLink :to="`/orders/${row.id}`" class="strong figure">{{ row.number }}</RouterLink>
          </td>
          <td>
            {{ row.space_name }}
            <p class="muted small">{{ row.shop.name }}</p>
          </td>
          <td>{{ formatSpan(row.start, row.end, row.shop.timezone) }}</td>
          <td class="figure">{{ formatPhone(row.member.phone) }}</td>
          <td class="figure">{{ formatMoney(row.total) }}</td>
          <td><StatusTag v-bind="orderStatus(row.state)" /></td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState v-if="shopId || state || search" icon="receipt" :title="t.noMatch" :hint="t.noMatchHint" />
        <EmptyState v-else icon="receipt" :title="t.empty" :hint="t.emptyHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>

<style scoped>
.row > .search {
  width: 230px;
}
</style>
