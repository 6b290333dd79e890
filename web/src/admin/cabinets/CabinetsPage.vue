<script setup lang="ts">
import { useLiveCabinets } from '../../staff/lending/cabinets';
import { t } from '../../staff/lending/cabinetWording';
import { catalog } from '../catalog';
import { ofShop } from '../lists';
import RecordList from '../ui/RecordList.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import CabinetColumns from './CabinetColumns.vue';

const shopId = useQueryParam('shop');
useLiveCabinets();
</script>

<template>
  <RecordList
    icon="cabinet"
    path="/cabinets"
    :title="words.cabinets"
    :intro="t.intro"
    :add-label="words.addCabinet"
    :empty-title="t.empty"
    :headings="[words.shop, t.stock, words.status]"
    :records="ofShop(catalog.cabinets, shopId)"
  >
    <template #filters><ShopFilter v-model="shopId" /></template>
    <template #default="{ record }"><CabinetColumns :cabinet="record" /></template>
  </RecordList>
</template>
