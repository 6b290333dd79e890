<script setup lang="ts">
import { formatPrice } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../../staff/action';
import type { Sale } from '../../staff/records';
import { describeProgress, describeSaleItem, saleStatus, useSales } from '../../staff/sales/sales';
import { t as sales } from '../../staff/sales/saleWording';
import { t as stocks } from '../../staff/sales/stockWording';
import { catalog, hasSales } from '../catalog';
import GoodsPhoto from '../goods/GoodsPhoto.vue';
import { can } from '../session';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { t } from './salesPageWording';

const shopId = useQueryParam('shop');
const list = useSales(() => shopId.value);

/** What its name does not say already. */
function describe(sale: Sale): string {
  const item = sale.item && describeSaleItem(sale);
  return dotted(item !== sale.name && item, catalog.shops.length > 1 && sale.shop.name);
}
</script>

<template>
  <PageHeader :title="words.sales" :intro="hasSales ? t.intro : undefined">
    <ShopFilter v-model="shopId" />
    <LinkButton v-if="can('operate') && list.data.value?.items.length" to="/sales/new">{{ t.add }}</LinkButton>
  </PageHeader>
  <PanelCard flush>
    <PagedList :pages="list">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[words.name, sales.price, sales.starts, sales.ends, stocks.sold, words.status]"
          :rows="items"
          :link="({ id }) => `/sales/${id}`"
        >
          <td>
            <div class="sale">
              <GoodsPhoto :photo="row.photo" />
              <div>
                <RouterLink :to="`/sales/${row.id}`" class="strong">{{ row.name }}</RouterLink>
                <p class="muted small">
                  {{ describe(row) }}
                </p>
              </div>
            </div>
          </td>
          <td class="figure">{{ formatPrice(row.price) }}</td>
          <td class="figure">{{ formatDateTime(row.starts_at, row.shop.timezone) }}</td>
          <td class="figure">{{ formatDateTime(row.ends_at, row.shop.timezone) }}</td>
          <td class="figure">{{ describeProgress(row) }}</td>
          <td><StatusTag v-bind="saleStatus(row)" /></td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState icon="flash" :title="sales.empty" :hint="t.intro">
          <LinkButton v-if="can('operate')" to="/sales/new">{{ t.add }}</LinkButton>
        </EmptyState>
      </template>
    </PagedList>
  </PanelCard>
</template>

<style scoped>
.sale {
  display: flex;
  align-items: center;
  gap: 12px;
}
</style>
