<script setup lang="ts">
import { formatPrice } from '../../shared/money';
import { catalog } from '../catalog';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import OfferTabs from './OfferTabs.vue';
import { describeTopup, t, topupDiscount } from './offerWording';
</script>

<template>
  <RecordList
    icon="wallet"
    path="/offers/topups"
    :title="words.offers"
    :intro="t.topupsIntro"
    :add-label="t.addTopup"
    :empty-title="t.noTopups"
    :headings="[t.spendable, t.inEffect]"
    :records="catalog.topupOffers.map((offer) => ({ ...offer, name: describeTopup(offer) }))"
  >
    <template #tabs><OfferTabs /></template>
    <template #default="{ record: offer }">
      <td class="figure">{{ formatPrice(offer.amount + offer.bonus) }}</td>
      <td>{{ topupDiscount(offer) }}</td>
    </template>
  </RecordList>
</template>
