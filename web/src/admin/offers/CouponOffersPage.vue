<script setup lang="ts">
import { describeBenefit } from '../../shared/offerWording';
import { catalog } from '../catalog';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import LimitsCell from './LimitsCell.vue';
import OfferTabs from './OfferTabs.vue';
import { t } from './offerWording';
import { conditionOf } from './packages';
</script>

<template>
  <RecordList
    icon="coupon"
    path="/offers/coupons"
    :title="words.offers"
    :intro="t.couponsIntro"
    :add-label="t.addCoupon"
    :empty-title="t.noCoupons"
    :headings="[t.benefit, t.limits, t.code, t.issued]"
    :records="catalog.couponOffers"
  >
    <template #tabs><OfferTabs /></template>
    <template #default="{ record: offer }">
      <td>
        {{ describeBenefit(offer.benefit).value }}
        <p class="muted small">{{ conditionOf(offer.benefit) }}</p>
      </td>
      <LimitsCell :offer="offer" />
      <td>{{ offer.code ?? '—' }}</td>
      <td class="figure">{{ offer.stock == null ? offer.issued : `${offer.issued} / ${offer.stock}` }}</td>
    </template>
  </RecordList>
</template>
