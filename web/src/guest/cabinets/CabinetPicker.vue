<!-- Asks which cabinet the guest stands at. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import NearbyHeading from '../nearby/NearbyHeading.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import ScanButton from '../ui/ScanButton.vue';
import SearchBox from '../ui/SearchBox.vue';
import CabinetChoice from './CabinetChoice.vue';
import { loadCabinet, type Cabinet } from './loadCabinets';
import { searchWords, useCabinetSearch } from './useCabinetSearch';

const emit = defineEmits<{ picked: [cabinet: Cabinet] }>();

const t = defineMessages({ title: '您在哪个书柜？' }, { title: 'Where are you?' });

const { found, typed, error, reload } = useCabinetSearch();
const scan = useAction(async (id: string) => emit('picked', await loadCabinet(id)));
</script>

<template>
  <NearbyHeading :title="t.title" />
  <SearchBox v-model="typed" :label="searchWords.label"><ScanButton subject="cabinet" @scanned="scan.run" /></SearchBox>
  <ErrorNotice :error="scan.error.value" />
  <LoadNotice v-if="!found" :error="error" :rows="3" @retry="reload" />
  <p v-else-if="found.length === 0" class="muted centred">{{ searchWords.noMatch }}</p>
  <div v-else class="choices stack">
    <CabinetChoice v-for="cabinet in found" :key="cabinet.id" :cabinet="cabinet" @click="emit('picked', cabinet)" />
  </div>
</template>

<style scoped>
.choices {
  gap: 8px;
  max-height: 48vh;
  overflow-y: auto;
}
</style>
