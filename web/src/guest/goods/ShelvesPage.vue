<!-- The shops that have goods. If there is only one, its shelf shows instead. -->
<script setup lang="ts">
import { watch } from 'vue';
import { useRouter } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { loadShops } from '../shops/loadShop';
import ShopLink from '../shops/ShopLink.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import { hasShelf } from './loadShelf';

const t = defineMessages(
  { title: '选购商品', which: '您在哪家店？', empty: '还没有门店上架商品', emptyHint: '请过些时候再来看看。' },
  {
    title: 'Shelf',
    which: 'Which shop?',
    empty: 'Nothing is on the shelves yet',
    emptyHint: 'Please check back soon.',
  },
);

const router = useRouter();
const {
  data: shops,
  error,
  reload,
} = useLoad(async () => {
  const all = await loadShops();
  const stocked = await Promise.all(all.map(({ id }) => hasShelf(id)));
  return all.filter((_, index) => stocked[index]);
});
watch(shops, (stocked) => {
  const [only, another] = stocked ?? [];
  if (only && !another) void router.replace(`/shops/${only.id}/goods`);
});
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!shops || shops.length === 1" :error="error" @retry="reload" />
    <StateMessage v-else-if="shops.length === 0" icon="goods" :title="t.empty" :text="t.emptyHint" />
    <template v-else>
      <h1>{{ t.which }}</h1>
      <ShopLink v-for="shop in shops" :key="shop.id" :shop="shop" :to="`/shops/${shop.id}/goods`" />
    </template>
  </PageFrame>
</template>
