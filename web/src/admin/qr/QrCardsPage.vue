<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui';
import { computed, reactive, ref } from 'vue';
import type { Schemas } from '../../shared/api';
import type { Cabinet } from '../../staff/records';
import { catalog } from '../catalog';
import FormField from '../form/FormField.vue';
import SelectField from '../form/SelectField.vue';
import { byId, choices, idInService, inService, ofShop } from '../lists';
import ChoiceCards from '../ui/ChoiceCards.vue';
import EmptyState from '../ui/EmptyState.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useQueryParam } from '../useQueryParam';
import { cardsOf, words } from '../words';
import LocalAddressWarning from './LocalAddressWarning.vue';
import QrCard, { type Place } from './QrCard.vue';
import { t } from './qrWording';

/** A sheet holds as many rows as columns, so that every size has the shape of the paper. */
const COLUMNS = { poster: 1, card: 2, sticker: 3 };

const shopId = useQueryParam('shop');
const size = ref<keyof typeof COLUMNS>('card');
const only = useQueryParam('only');

const shop = computed(() => byId(catalog.shops, idInService(catalog.shops, shopId.value)));
const cards = computed((): { id: string; name: string; place?: Place }[] => {
  if (!shop.value) return [];
  const shopId = shop.value.id;
  const places = (['spaces', 'cabinets'] as const).flatMap((kind) =>
    inService(ofShop<Schemas['Space'] | Cabinet>(catalog[kind], shopId)).map(({ id, name }) => ({
      id,
      name,
      place: { kind, id, name },
    })),
  );
  // The shop's own page is for booking, so a shop that only lends has no use for its card.
  const onlyLends = places.length > 0 && places.every(({ place }) => place.kind === 'cabinets');
  return onlyLends ? places : [{ id: shopId, name: t.entrance }, ...places];
});
const leftOut = reactive(new Set(cards.value.map(({ id }) => id).filter((id) => only.value && id !== only.value)));
const sheets = computed(() => {
  const chosen = cards.value.filter(({ id }) => !leftOut.has(id));
  const each = COLUMNS[size.value] ** 2;
  return Array.from({ length: Math.ceil(chosen.length / each) }, (_, n) => chosen.slice(n * each, (n + 1) * each));
});

const print = () => window.print();
</script>

<template>
  <PageHeader
    class="screen-only"
    :title="words.qrCards"
    :intro="t.intro"
    :parent="{ to: '/shops', label: words.shops }"
  >
    <NButton v-if="sheets.length > 0" type="primary" @click="print">{{ t.print(sheets.length) }}</NButton>
  </PageHeader>
  <LocalAddressWarning class="screen-only" />
  <div v-if="shop" class="with-aside">
    <div class="sheets" role="group" :aria-label="words.qrCards" tabindex="0" :style="{ '--columns': COLUMNS[size] }">
      <div v-for="(sheet, index) in sheets" :key="index" class="sheet">
        <QrCard v-for="{ id, place } in sheet" :key="id" :shop="shop" :place="place" />
      </div>
      <EmptyState v-if="sheets.length === 0" icon="door" :title="t.nothing" />
    </div>
    <PanelCard class="screen-only">
      <SelectField
        v-if="inService(catalog.shops).length > 1"
        :model-value="shop.id"
        :label="words.shop"
        :options="choices(catalog.shops)"
        @update:model-value="shopId = $event"
      />
      <FormField :label="t.size"><ChoiceCards v-model="size" :options="cardsOf(t.sizes)" /></FormField>
      <FormField :label="t.which">
        <NCheckbox
          v-for="{ id, name } in cards"
          :key="id"
          :checked="!leftOut.has(id)"
          @update:checked="(wanted: boolean) => (wanted ? leftOut.delete(id) : leftOut.add(id))"
        >
          {{ name }}
        </NCheckbox>
      </FormField>
    </PanelCard>
  </div>
  <NeededFirst v-else missing="shops" />
</template>

<style scoped>
.sheets {
  overflow-x: auto;
}

/* It fits within the margins of A4 and of Letter. */
.sheet {
  display: grid;
  grid-template: repeat(var(--columns), minmax(0, 1fr)) / repeat(var(--columns), minmax(0, 1fr));
  width: 186mm;
  height: 258mm;
  background: white;
  font-size: calc(7.6mm / var(--columns));
  break-inside: avoid;
}

@media screen {
  .sheet {
    box-sizing: content-box;
    margin: 0 auto 16px;
    padding: 10mm;
    border: 1px solid var(--line);
    zoom: 0.72;
  }
}

@media print {
  .with-aside {
    display: block;
  }

  .sheets {
    overflow: visible;
  }

  .sheet {
    margin: 0 auto;
  }
}
</style>

<style>
@page {
  size: A4;
  margin: 10mm;
}
</style>
