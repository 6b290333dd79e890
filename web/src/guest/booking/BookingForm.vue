<script setup lang="ts">
import { computed } from 'vue';
import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, language } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import BookBar from './BookBar.vue';
import DateStrip from './DateStrip.vue';
import LengthPicker from './LengthPicker.vue';
import PackagePicker from './PackagePicker.vue';
import PartyPicker from './PartyPicker.vue';
import QuoteCard from './QuoteCard.vue';
import StartGrid from './StartGrid.vue';
import { provideSelection } from './useSelection';

const { space, zone } = defineProps<{ space: Schemas['Space']; zone: string }>();

const t = defineMessages(
  { dropPackage: '不用套餐', retry: '重试' },
  { dropPackage: 'Remove package', retry: 'Try again' },
);

const selection = provideSelection(space, zone);

const quote = useLoad(
  async () => selection.request && unwrap(api.POST('/quotes', { body: selection.request })),
  [() => JSON.stringify(selection.request), language],
);
const shownQuote = computed(() => (quote.error.value ? undefined : quote.data.value));
const packageRefused = computed(() => problemOf(quote.error.value)?.code === 'package_unavailable');
</script>

<template>
  <section class="card stack">
    <DateStrip />
    <StartGrid />
    <LengthPicker v-if="selection.start" :longest="selection.start.longestMinutes" />
  </section>
  <PackagePicker v-if="space.plan.packages?.length" />
  <ErrorNotice :error="quote.error.value">
    <button v-if="packageRefused" class="link" @click="selection.priceWithPackage(undefined)">
      {{ t.dropPackage }}
    </button>
    <button v-else class="link" @click="quote.reload">{{ t.retry }}</button>
  </ErrorNotice>
  <PartyPicker />
  <QuoteCard v-if="shownQuote" :quote="shownQuote" />
  <CallLink class="muted centred" />
  <BookBar :quote="shownQuote" :stale="quote.loading.value" />
</template>
