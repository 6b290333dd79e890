<script setup lang="ts">
import { computed } from 'vue';
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
import { trade } from '../offerings';
import { loadOrder } from '../orders/loadOrder';
import { hasVisit, titleOf } from '../orders/status';
import { loadShop } from '../shops/loadShop';
import ShopDetails from '../shops/ShopDetails.vue';
import DetailLine from '../ui/DetailLine.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import BasketBar from './BasketBar.vue';
import GoodsList from './GoodsList.vue';
import { loadShelf } from './loadShelf';
import { useBasket } from './useBasket';

const { id, visitId } = defineProps<{ id: string; visitId?: string }>();

const t = defineMessages(
  {
    title: '选购商品',
    during: (space: string) => `本次购买会显示在「${space}」的订单里，单独付款`,
    empty: '这家店还没有上架商品',
    emptyHint: '请过些时候再来看看。',
  },
  {
    title: 'Shelf',
    during: (space) => `Shown with your visit to ${space}, and paid separately`,
    empty: 'Nothing is on the shelf yet',
    emptyHint: 'Please check back soon.',
  },
);

const { data, error, reload } = useLoad(async () => {
  const [shop, shelf] = await Promise.all([loadShop(id), loadShelf(id)]);
  return { shop, shelf };
});
const { data: visit } = useLoad(async () => (visitId && token.value ? loadOrder(visitId) : undefined), [token]);
const basket = useBasket(
  id,
  computed(() => data.value?.shelf),
);

const back = computed(() => (visitId ? `/orders/${visitId}` : trade.value === 'goods' ? '/' : `/shops/${id}`));
</script>

<template>
  <PageFrame :back="back" :title="t.title">
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <template v-else>
      <div class="heading">
        <h1>{{ data.shop.name }}</h1>
        <ShopDetails v-if="!visitId" :shop="data.shop" />
        <DetailLine v-else-if="visit && hasVisit(visit)" icon="door">{{ t.during(titleOf(visit)) }}</DetailLine>
      </div>
      <BannedNotice />
      <StateMessage v-if="data.shelf.length === 0" icon="goods" :title="t.empty" :text="t.emptyHint" />
      <template v-else>
        <GoodsList :shelf="data.shelf" :basket="basket" />
        <BasketBar :shop-id="id" :visit-id="visitId" :basket="basket" :reload-shelf="reload" />
      </template>
    </template>
  </PageFrame>
</template>

<style scoped>
.heading {
  display: grid;
  gap: 4px;
}
</style>
