<!-- The shops that have goods. If there is only one, its shelf shows instead. -->
<script setup lang="ts">
import { computed, watch } from 'vue';
import { useRouter } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import { loadSomeShops } from '../shops/loadShop';
import ShopLink from '../shops/ShopLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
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
  loading,
  reload,
  showMore,
} = usePages(async (cursor) => {
  const { items, next } = await loadSomeShops(cursor);
  const stocked = await Promise.all(items.map(({ id }) => hasShelf(id)));
  return { items: items.filter((_, index) => stocked[index]), next };
});
const onlyShop = computed(() =>
  shops.value?.items.length === 1 && !shops.value.next ? shops.value.items[0] : undefined,
);
watch(onlyShop, (shop) => shop && router.replace(`/shops/${shop.id}/goods`));
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!shops || onlyShop" :error="error" @retry="reload" />
    <StateMessage
      v-else-if="shops.items.length === 0 && !shops.next"
      icon="goods"
      :title="t.empty"
      :text="t.emptyHint"
    />
    <template v-else>
      <h1>{{ t.which }}</h1>
      <ShopLink v-for="shop in shops.items" :key="shop.id" :shop="shop" :to="`/shops/${shop.id}/goods`" />
      <ErrorNotice :error="error" />
      <MoreButton v-if="shops.next" :loading="loading" @click="showMore" />
    </template>
  </PageFrame>
</template>
