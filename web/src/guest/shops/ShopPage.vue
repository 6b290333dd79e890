<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import CabinetLink from '../cabinets/CabinetLink.vue';
import { loadCabinets } from '../cabinets/loadCabinets';
import { hasShelf } from '../goods/loadShelf';
import { sellsGoods } from '../offerings';
import SaleLinks from '../sales/SaleLinks.vue';
import DetailLine from '../ui/DetailLine.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import { dialLink } from './contact';
import { loadShop, loadSpaces } from './loadShop';
import ShopDetails from './ShopDetails.vue';
import SpaceCard from './SpaceCard.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  { title: '门店', shelf: '选购商品', empty: '这家店暂未开放预订', emptyHint: '请过些时候再来看看，或致电门店。' },
  {
    title: 'Shop',
    shelf: 'Buy from the shelf',
    empty: 'Nothing to book here right now',
    emptyHint: 'Check back soon, or call the shop.',
  },
);

const { data, error, reload } = useLoad(async () => {
  const [shop, spaces, cabinets, hasGoods] = await Promise.all([
    loadShop(id),
    loadSpaces(id),
    loadCabinets(),
    hasShelf(id),
  ]);
  return {
    shop,
    hasGoods,
    spaces: shop.retired ? [] : spaces,
    cabinets: cabinets.filter(({ shop_id }) => shop_id === id),
  };
});
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <template v-else>
      <div class="heading">
        <h1>{{ data.shop.name }}</h1>
        <ShopDetails :shop="data.shop" />
        <DetailLine v-if="data.shop.phone" icon="phone">
          <a class="link" :href="dialLink(data.shop.phone)">{{ data.shop.phone }}</a>
        </DetailLine>
      </div>
      <SaleLinks v-if="sellsGoods" :shop-id="id" />
      <LinkRow v-if="data.hasGoods" icon="goods" :label="t.shelf" :to="`/shops/${id}/goods`" />
      <CabinetLink v-for="cabinet in data.cabinets" :key="cabinet.id" :cabinet="cabinet" />
      <StateMessage
        v-if="data.spaces.length + data.cabinets.length === 0 && !data.hasGoods"
        icon="door"
        :title="t.empty"
        :text="t.emptyHint"
      />
      <SpaceCard v-for="space in data.spaces" :key="space.id" :space="space" :zone="data.shop.timezone" />
    </template>
  </PageFrame>
</template>

<style scoped>
.heading {
  display: grid;
  gap: 4px;
  padding-bottom: 6px;
}
</style>
