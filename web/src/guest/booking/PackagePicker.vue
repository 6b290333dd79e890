<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';
import { describeWindow } from '../../shared/vocabulary';
import type { Package } from './packages';
import { useSelection } from './useSelection';

const t = defineMessages({ title: '套餐', unnamed: '套餐' }, { title: 'Packages', unnamed: 'Package' });

const selection = useSelection();

function describe(offer: Package): string {
  return [offer.minutes && formatDuration(offer.minutes), describeWindow(offer)].filter(Boolean).join(' · ');
}
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <button
      v-for="offer in selection.space.plan.packages"
      :key="offer.code"
      class="choice row"
      :aria-pressed="offer.code === selection.packageCode"
      :disabled="offer.code !== selection.packageCode && !selection.startFor(offer)"
      @click="selection.togglePackage(offer)"
    >
      <span class="grow">
        <strong>{{ offer.name || t.unnamed }}</strong>
        <small>{{ describe(offer) }}</small>
      </span>
      <strong class="figure">{{ formatPrice(offer.price) }}</strong>
    </button>
  </section>
</template>

<style scoped>
section {
  gap: 8px;
}

button {
  padding: 9px 12px;
  text-align: left;
}

strong {
  font-weight: 600;
}

small {
  display: block;
  font-size: 13px;
  opacity: 0.85;
}
</style>
