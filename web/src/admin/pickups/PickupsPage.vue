<script setup lang="ts">
import { computed } from 'vue';
import { useLoad } from '../../shared/useLoad';
import { usePages } from '../../shared/usePages';
import { collectorName, readCollectors } from '../../staff/pickups/collectors';
import { readPickups } from '../../staff/pickups/pickups';
import { useCurrent } from '../../staff/useCurrent';
import OrderTable from '../orders/OrderTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { t } from './pickupsPageWording';
import PickupTabs from './PickupTabs.vue';

const shopId = useQueryParam('shop');
const collectorId = useQueryParam('collector');
const { data: collectors } = useLoad(() => readCollectors());
const options = computed(() => [
  { value: '', label: t.allCollectors },
  ...(collectors.value ?? []).map((collector) => ({ value: collector.id, label: collectorName(collector) })),
]);

const page = (cursor?: string) =>
  readPickups({ cursor, shop_id: shopId.value || undefined, collector_id: collectorId.value || undefined });
const pickups = useCurrent('board', usePages(page, [shopId, collectorId]));
</script>

<template>
  <PageHeader :title="words.pickups" :intro="t.allIntro">
    <ShopFilter v-model="shopId" />
    <FilterSelect v-model="collectorId" :options="options" :label="t.tabs.collectors" />
  </PageHeader>
  <PickupTabs />
  <PanelCard flush>
    <PagedList :pages="pickups">
      <template #default="{ items }"><OrderTable :orders="items" /></template>
      <template #empty><EmptyState icon="pickup" :title="t.none" :hint="t.noneHint" /></template>
    </PagedList>
  </PanelCard>
</template>
