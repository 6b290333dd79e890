<script setup lang="ts">
import { computed } from 'vue';
import { stateOptions, t } from '../../admin/orders/orderWording';
import { useQueryParam } from '../../admin/useQueryParam';
import { words } from '../../admin/words';
import LinkRow from '../../guest/ui/LinkRow.vue';
import type { Empty } from '../../staff/item';
import { useOrders } from '../../staff/orders/useOrders';
import { useSearch } from '../../staff/useSearch';
import PageFrame from '../ui/PageFrame.vue';
import SelectInput from '../ui/SelectInput.vue';
import TextInput from '../ui/TextInput.vue';
import OrderList from './OrderList.vue';

const state = useQueryParam('state');
const { typed, search } = useSearch();
const orders = useOrders(() => ({ state: state.value, q: search.value }));

const empty = computed((): Empty => {
  if (state.value || search.value) return { icon: 'search', title: t.noMatch, hint: t.noMatchHint };
  return { icon: 'receipt', title: t.empty, hint: t.emptyHint };
});
</script>

<template>
  <PageFrame :title="words.orders">
    <LinkRow to="/members" icon="person" :label="words.members" />
    <div class="filters">
      <TextInput v-model="typed" type="search" :placeholder="t.search" :aria-label="t.search" />
      <SelectInput v-model="state" :options="stateOptions()" :aria-label="words.status" />
    </div>
    <OrderList :orders="orders" :empty="empty" />
  </PageFrame>
</template>

<style scoped>
.filters {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 130px;
  gap: 8px;
}
</style>
