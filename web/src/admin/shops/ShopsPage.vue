<script setup lang="ts">
import { describeWindow } from '../../shared/vocabulary';
import { catalog, inService } from '../catalog';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import { t } from './shopWording';

const countSpaces = (shopId: string) => inService(catalog.spaces).filter((space) => space.shop_id === shopId).length;
</script>

<template>
  <RecordList
    v-slot="{ record: shop }"
    icon="shop"
    path="/shops"
    :title="words.shops"
    :intro="t.intro"
    :add-label="words.addShop"
    :empty-title="t.empty"
    :headings="[t.address, t.phone, t.hours, words.spaces, '']"
    :records="catalog.shops"
  >
    <td>{{ shop.address || '—' }}</td>
    <td class="figure">{{ shop.phone || '—' }}</td>
    <td>
      <p v-for="(window, index) in shop.hours" :key="index">{{ describeWindow(window) }}</p>
      <p v-if="!shop.hours?.length">{{ t.alwaysOpen }}</p>
    </td>
    <td>{{ countSpaces(shop.id) }}</td>
    <td class="actions"><GuestLinkButton v-if="!shop.retired" :name="shop.name" :path="`/shops/${shop.id}`" /></td>
  </RecordList>
</template>
