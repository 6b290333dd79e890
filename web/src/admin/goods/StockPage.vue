<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import ActionButtons from '../../staff/console/ActionButtons.vue';
import FactList from '../../staff/FactList.vue';
import type { Stock } from '../../staff/records';
import { useMovements } from '../../staff/sales/movements';
import { stockActions } from '../../staff/sales/stockActions';
import StockFigures from '../../staff/sales/StockFigures.vue';
import { isOnSale, stockFacts, stockStatus, useLiveStocks } from '../../staff/sales/stocks';
import { t as stocks } from '../../staff/sales/stockWording';
import { useCurrent } from '../../staff/useCurrent';
import { zoneOf } from '../catalog';
import { t as sales } from '../sales/salesPageWording';
import { can } from '../session';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import GoodsPhoto from './GoodsPhoto.vue';
import { t } from './goodsWording';
import MovementTable from './MovementTable.vue';
import SellingDialog from './SellingDialog.vue';
import StartSellingDialog from './StartSellingDialog.vue';
import { shopsWithout } from './stockDraft';

const { record: stock } = defineProps<{ record: Stock }>();

useLiveStocks();
const movements = useCurrent('board', useMovements(stock.id));
const status = computed(() => stockStatus(stock));
const dialog = ref<'selling' | 'elsewhere'>();
</script>

<template>
  <PageHeader :title="stock.name" :parent="{ to: '/goods', label: words.goods }">
    <template #status><StatusTag v-if="status" v-bind="status" /></template>
    <ActionButtons size="medium" :actions="stockActions(stock)" />
  </PageHeader>
  <div class="with-aside">
    <div class="stack">
      <PanelCard><StockFigures :counts="stock" /></PanelCard>
      <PanelCard :title="stocks.movements" flush>
        <MovementTable :movements="movements" keeper="shop" :zone="zoneOf(stock.shop_id)" />
      </PanelCard>
    </div>
    <div class="stack">
      <PanelCard :title="t.selling">
        <template #action>
          <NButton v-if="can('operate')" size="small" @click="dialog = 'selling'">{{ t.changeSelling }}</NButton>
        </template>
        <GoodsPhoto v-if="stock.photo" :photo="stock.photo" :size="96" />
        <FactList :facts="stockFacts(stock)" />
        <div v-if="can('operate')" class="row">
          <LinkButton v-if="can('administer')" type="default" :to="`/goods/${stock.goods_id}`">{{ t.edit }}</LinkButton>
          <LinkButton v-if="isOnSale(stock)" type="default" :to="`/sales/new?stock=${stock.id}`">{{
            sales.add
          }}</LinkButton>
          <NButton v-if="!stock.goods_retired && shopsWithout(stock.goods_id).length > 0" @click="dialog = 'elsewhere'">
            {{ t.sellElsewhere }}
          </NButton>
        </div>
      </PanelCard>
    </div>
  </div>
  <SellingDialog v-if="dialog === 'selling'" :stock="stock" @close="dialog = undefined" />
  <StartSellingDialog
    v-if="dialog === 'elsewhere'"
    :goods-id="stock.goods_id"
    :name="stock.name"
    @close="dialog = undefined"
  />
</template>
