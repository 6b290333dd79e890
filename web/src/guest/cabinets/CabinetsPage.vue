<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import NearbyHeading from '../nearby/NearbyHeading.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import ScanButton from '../ui/ScanButton.vue';
import SearchBox from '../ui/SearchBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import CabinetLink from './CabinetLink.vue';
import { searchWords, useCabinetSearch } from './useCabinetSearch';

const t = defineMessages(
  { title: '书柜', heading: '任一书柜都能还书', empty: '还没有书柜', emptyHint: '请过些时候再来看看。' },
  {
    title: 'Cabinets',
    heading: 'Return to any of them',
    empty: 'No cabinets yet',
    emptyHint: 'Please check back soon.',
  },
);

const { all, found, typed, error, reload } = useCabinetSearch();
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!found" :error="error" @retry="reload" />
    <StateMessage v-else-if="!all?.length" icon="cabinet" :title="t.empty" :text="t.emptyHint" />
    <template v-else>
      <SearchBox v-model="typed" :label="searchWords.label">
        <ScanButton subject="cabinet" @scanned="$router.push(`/cabinets/${$event}`)" />
      </SearchBox>
      <NearbyHeading :title="t.heading" />
      <p v-if="found.length === 0" class="card muted centred">{{ searchWords.noMatch }}</p>
      <CabinetLink v-for="cabinet in found" :key="cabinet.id" :cabinet="cabinet" />
    </template>
  </PageFrame>
</template>
