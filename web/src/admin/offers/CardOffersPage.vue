<script setup lang="ts">
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';
import { catalog } from '../catalog';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import LimitsCell from './LimitsCell.vue';
import OfferTabs from './OfferTabs.vue';
import { describeHourly, t } from './offerWording';
</script>

<template>
  <RecordList
    icon="card"
    path="/offers/cards"
    :title="words.offers"
    :intro="t.cardsIntro"
    :add-label="t.addCard"
    :empty-title="t.noCards"
    :headings="[t.hours, t.price, t.limits]"
    :records="catalog.cardOffers"
  >
    <template #tabs><OfferTabs /></template>
    <template #default="{ record: offer }">
      <td class="figure">{{ formatDuration(offer.minutes) }}</td>
      <td class="figure">
        {{ formatPrice(offer.price) }}
        <p class="muted small">{{ describeHourly(offer.price, offer.minutes) }}</p>
      </td>
      <LimitsCell :offer="offer" />
    </template>
  </RecordList>
</template>
