<script setup lang="ts">
import { formatPrice } from '../../shared/money';
import { catalog } from '../catalog';
import LimitsCell from '../offers/LimitsCell.vue';
import OfferTabs from '../offers/OfferTabs.vue';
import { t as offers } from '../offers/offerWording';
import { packageName } from '../offers/packages';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import { t } from './voucherWording';
</script>

<template>
  <RecordList
    icon="coupon"
    path="/offers/deals"
    :title="words.offers"
    :intro="t.dealsIntro"
    :add-label="t.addDeal"
    :empty-title="t.noDeals"
    :headings="[t.platform, offers.package, t.price, offers.limits]"
    :records="catalog.voucherDeals"
  >
    <template #tabs><OfferTabs /></template>
    <template #default="{ record: deal }">
      <td>{{ t.platforms[deal.platform] }}</td>
      <td>{{ packageName(deal.package) }}</td>
      <td class="figure">{{ formatPrice(deal.price) }}</td>
      <LimitsCell :offer="deal" />
    </template>
  </RecordList>
</template>
