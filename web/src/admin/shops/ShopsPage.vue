<script setup lang="ts">
import { NButton } from 'naive-ui';
import { shallowRef } from 'vue';
import type { Schemas } from '../../shared/api';
import { describeWindow } from '../../shared/vocabulary';
import { catalog } from '../catalog';
import { inService } from '../lists';
import { can } from '../session';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import LinkButton from '../ui/LinkButton.vue';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import CopyShopDialog from './CopyShopDialog.vue';
import { t } from './shopWording';

const copied = shallowRef<Schemas['Shop']>();
const countSpaces = (shopId: string) => inService(catalog.spaces).filter((space) => space.shop_id === shopId).length;
</script>

<template>
  <RecordList
    icon="shop"
    path="/shops"
    :title="words.shops"
    :intro="t.intro"
    :add-label="words.addShop"
    :empty-title="t.empty"
    :headings="[t.address, t.phone, t.hours, words.spaces, '']"
    :records="catalog.shops"
  >
    <template #filters>
      <LinkButton v-if="catalog.shops.length > 0" type="default" to="/shops/qr-cards">{{ words.qrCards }}</LinkButton>
    </template>
    <template #default="{ record: shop }">
      <td>{{ shop.address || '—' }}</td>
      <td class="figure">{{ shop.phone || '—' }}</td>
      <td>
        <p v-for="(window, index) in shop.hours" :key="index">{{ describeWindow(window) }}</p>
        <p v-if="!shop.hours?.length">{{ t.alwaysOpen }}</p>
      </td>
      <td>{{ countSpaces(shop.id) }}</td>
      <td class="actions">
        <div v-if="!shop.retired" class="buttons">
          <NButton v-if="can('administer')" size="small" @click="copied = shop">{{ t.copy }}</NButton>
          <GuestLinkButton :name="shop.name" :path="`/shops/${shop.id}`" />
        </div>
      </td>
    </template>
  </RecordList>
  <CopyShopDialog v-if="copied" :shop="copied" @close="copied = undefined" />
</template>
