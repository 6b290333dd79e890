<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../catalog';
import { words } from '../words';
import FilterSelect from './FilterSelect.vue';

/** The chosen shop's id, or "" for all of them. */
const shopId = defineModel<string>({ required: true });

const options = computed(() => [
  { value: '', label: words.allShops },
  ...catalog.shops.map((shop) => ({ value: shop.id, label: shop.name })),
]);
</script>

<template>
  <FilterSelect v-if="catalog.shops.length > 1" v-model="shopId" :options="options" :label="words.shop" />
</template>
