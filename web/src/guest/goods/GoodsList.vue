<!-- A shelf by category, in the order in which the shop stocked it. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import GoodsRow from './GoodsRow.vue';
import type { Basket } from './useBasket';

/** A longer shelf gets short cuts to its categories. */
const ROWS_IN_SIGHT = 6;

const { shelf } = defineProps<{ shelf: Schemas['ShelfItem'][]; basket: Basket }>();

const t = defineMessages({ other: '其他', categories: '商品分类' }, { other: 'Other', categories: 'Categories' });

const groups = computed(() => {
  const categories = new Set(shelf.flatMap(({ category }) => category ?? []));
  return [...categories, undefined]
    .map((category) => ({ category, items: shelf.filter((goods) => (goods.category ?? undefined) === category) }))
    .filter(({ items }) => items.length > 0);
});

const jumpTo = (index: number) => document.getElementById(`category-${index}`)?.scrollIntoView();
</script>

<template>
  <nav v-if="groups.length > 1 && shelf.length > ROWS_IN_SIGHT" class="strip" :aria-label="t.categories">
    <button v-for="({ category }, index) in groups" :key="index" class="choice figure" @click="jumpTo(index)">
      {{ category ?? t.other }}
    </button>
  </nav>
  <section v-for="({ category, items }, index) in groups" :id="`category-${index}`" :key="index" class="card stack">
    <h2 v-if="category || groups.length > 1">{{ category ?? t.other }}</h2>
    <ul class="stack">
      <GoodsRow v-for="goods in items" :key="goods.goods_id" :goods="goods" :basket="basket" />
    </ul>
  </section>
</template>

<style scoped>
nav {
  position: sticky;
  top: 52px;
  z-index: 1;
  padding-bottom: 6px;
  margin-bottom: -6px;
  background: var(--paper);
}

button {
  flex: none;
  height: 36px;
  padding: 0 14px;
}

section {
  scroll-margin-top: 96px;
}
</style>
