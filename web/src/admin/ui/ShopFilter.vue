<script setup lang="ts">
import { NSelect } from 'naive-ui';
import { computed } from 'vue';
import { catalog } from '../catalog';
import { words } from '../words';

/** The chosen shop's id, or "" for all of them. */
const shopId = defineModel<string>({ required: true });

const options = computed(() => [
  { value: '', label: words.allShops },
  ...catalog.shops.map((shop) => ({ value: shop.id, label: shop.name })),
]);
</script>

<template>
  <NSelect
    v-if="catalog.shops.length > 1"
    v-model:value="shopId"
    class="filter"
    :options="options"
    :consistent-menu-width="false"
    :aria-label="words.shop"
  />
</template>
