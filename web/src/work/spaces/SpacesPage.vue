<script setup lang="ts">
import { computed } from 'vue';
import { byId, catalog, choices, idInService } from '../../admin/catalog';
import { t } from '../../admin/home/timelineWording';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { stored } from '../../shared/storage';
import PageFrame from '../ui/PageFrame.vue';
import SelectInput from '../ui/SelectInput.vue';
import ShopSpaces from './ShopSpaces.vue';

const remembered = stored('wuren.work-shop');
const shopId = computed({
  get: () => idInService(catalog.shops, remembered.value ?? undefined),
  set: (next) => (remembered.value = next),
});
const shop = computed(() => byId(catalog.shops, shopId.value));
const options = computed(() => choices(catalog.shops));
</script>

<template>
  <PageFrame :title="shop && options.length === 1 ? shop.name : words.spaces">
    <SelectInput v-if="options.length > 1" v-model="shopId" :options="options" :aria-label="words.shop" />
    <ShopSpaces v-if="shop" :key="shop.id" :shop="shop" />
    <StateMessage v-else icon="shop" :title="t.noSpaces" />
  </PageFrame>
</template>
