<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { t } from '../../admin/home/timelineWording';
import { byId, inService } from '../../admin/lists';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import PageFrame from '../ui/PageFrame.vue';
import { shopId } from '../ui/shop';
import ShopChoice from '../ui/ShopChoice.vue';
import ShopSpaces from './ShopSpaces.vue';

const shop = computed(() => byId(catalog.shops, shopId.value));
</script>

<template>
  <PageFrame :title="shop && inService(catalog.shops).length === 1 ? shop.name : words.spaces">
    <ShopChoice />
    <ShopSpaces v-if="shop" :key="shop.id" :shop="shop" />
    <StateMessage v-else icon="shop" :title="t.noSpaces" />
  </PageFrame>
</template>
