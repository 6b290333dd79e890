<!-- The catalogue and the shops' stocks in one list: a row for each stock, and one for goods that have none. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, shallowRef } from 'vue';
import { useRoute } from 'vue-router';
import type { Schemas } from '../../shared/api';
import { formatPrice } from '../../shared/money';
import { fulfilmentName } from '../../shared/salesWording';
import { asked, present } from '../../staff/action';
import type { Stock } from '../../staff/records';
import { restock } from '../../staff/sales/stockActions';
import { isOnSale, matches, stockPath, stockStatus, useLiveStocks } from '../../staff/sales/stocks';
import { t as stocks } from '../../staff/sales/stockWording';
import { useSearch } from '../../staff/useSearch';
import { catalog } from '../catalog';
import { nameOf, ofShop } from '../lists';
import { can } from '../session';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SearchInput from '../ui/SearchInput.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Status } from '../ui/tone';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import GoodsPhoto from './GoodsPhoto.vue';
import { t } from './goodsWording';
import StartSellingDialog from './StartSellingDialog.vue';
import { shopsWithout } from './stockDraft';

type Goods = Schemas['Goods'];
type Row = { id: string; goods: Goods; stock?: Stock; status?: Status; to?: string };

useLiveStocks();
const route = useRoute();
const shopId = useQueryParam('shop');
const { typed, search } = useSearch();
const starting = shallowRef<Goods>();

function rowsOf(goods: Goods): Row[] {
  const own = ofShop(catalog.stocks, shopId.value).filter(({ goods_id }) => goods_id === goods.id);
  if (own.length > 0) {
    return own.map((stock) => ({ id: stock.id, goods, stock, status: stockStatus(stock), to: stockPath(stock.id) }));
  }
  const status: Status = { label: goods.retired ? words.retired : t.notSold, tone: 'quiet' };
  return [{ id: goods.id, goods, status, to: can('administer') ? `/goods/${goods.id}` : undefined }];
}

const rows = computed(() => catalog.goods.filter((goods) => matches(goods, search.value)).flatMap(rowsOf));
const namesShops = computed(() => catalog.shops.length > 1 && !shopId.value);
const headings = computed(() => [
  ...present([words.name, stocks.price, namesShops.value && words.shop]),
  ...[stocks.remaining, stocks.held, stocks.sold, stocks.fulfilment, ''],
]);
const addPath = computed(() => (shopId.value ? `/goods/new?shop=${shopId.value}` : '/goods/new'));
</script>

<template>
  <PageHeader :title="words.goods" :intro="catalog.goods.length > 0 ? t.intro : undefined">
    <template v-if="catalog.goods.length > 0">
      <SearchInput v-model="typed" :label="stocks.search" />
      <ShopFilter v-model="shopId" />
      <LinkButton v-if="can('administer')" :to="addPath">{{ t.add }}</LinkButton>
    </template>
  </PageHeader>
  <PanelCard flush>
    <EmptyState v-if="catalog.goods.length === 0" icon="goods" :title="t.empty" :hint="t.intro">
      <span v-if="can('administer')" class="buttons">
        <LinkButton :to="addPath">{{ t.add }}</LinkButton>
        <LinkButton type="default" to="/imports?kind=goods">{{ t.import }}</LinkButton>
      </span>
      <span v-else class="muted">{{ stocks.emptyHint }}</span>
    </EmptyState>
    <EmptyState v-else-if="rows.length === 0" icon="search" :title="stocks.noMatch" />
    <DataTable
      v-else
      v-slot="{ row: { goods, stock, status, to } }"
      :headings="headings"
      :rows="rows"
      :link="(row) => row.to ?? route.fullPath"
    >
      <td>
        <div class="goods">
          <GoodsPhoto :photo="goods.photo" />
          <div>
            <p class="row">
              <RouterLink v-if="to" :to="to" class="strong" :class="{ muted: goods.retired }">{{
                goods.name
              }}</RouterLink>
              <span v-else class="strong">{{ goods.name }}</span>
              <StatusTag v-if="status" v-bind="status" />
            </p>
            <p class="muted small">{{ goods.category }}</p>
          </div>
        </div>
      </td>
      <td class="figure">{{ formatPrice(goods.price) }}</td>
      <td v-if="namesShops">{{ nameOf(catalog.shops, stock?.shop_id) || '—' }}</td>
      <td class="figure strong">{{ stock?.remaining ?? '—' }}</td>
      <td class="figure">{{ stock?.held ?? '—' }}</td>
      <td class="figure">{{ stock?.sold ?? '—' }}</td>
      <td>{{ stock ? fulfilmentName(stock.fulfilment) : '—' }}</td>
      <td class="actions">
        <template v-if="can('operate') && !goods.retired">
          <NButton v-if="stock && isOnSale(stock)" size="small" @click="asked = restock(stock)">
            {{ stocks.restock.label }}
          </NButton>
          <NButton v-else-if="!stock && shopsWithout(goods.id).length > 0" size="small" @click="starting = goods">
            {{ t.startSelling }}
          </NButton>
        </template>
      </td>
    </DataTable>
  </PanelCard>
  <StartSellingDialog
    v-if="starting"
    :goods-id="starting.id"
    :name="starting.name"
    :shop-id="shopId"
    @close="starting = undefined"
  />
</template>

<style scoped>
.goods {
  display: flex;
  align-items: center;
  gap: 12px;
}
</style>
