<!-- Everything that can be picked, whether booking or changing a booking. The slot goes under the start times. -->
<script setup lang="ts">
import { problemOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import ErrorNotice from '../ui/ErrorNotice.vue';
import DateStrip from './DateStrip.vue';
import LengthPicker from './LengthPicker.vue';
import PackagePicker from './PackagePicker.vue';
import PartyPicker from './PartyPicker.vue';
import StartGrid from './StartGrid.vue';
import { useSelection } from './useSelection';

defineProps<{ priceError: unknown }>();
const emit = defineEmits<{ retry: [] }>();

const t = defineMessages(
  { dropPackage: '不用套餐', retry: '重试' },
  { dropPackage: 'Remove package', retry: 'Try again' },
);

const selection = useSelection();
</script>

<template>
  <section class="card stack">
    <DateStrip
      :model-value="selection.date"
      :zone="selection.zone"
      :until="selection.schedule.data?.bookableUntil"
      @update:model-value="selection.chooseDate"
    />
    <StartGrid />
    <slot />
    <LengthPicker v-if="selection.start" :longest="selection.start.longestMinutes" />
  </section>
  <PackagePicker v-if="selection.space.plan.packages?.length" />
  <ErrorNotice :error="priceError">
    <button
      v-if="problemOf(priceError)?.code === 'package_unavailable'"
      class="link"
      @click="selection.priceWithPackage(undefined)"
    >
      {{ t.dropPackage }}
    </button>
    <button v-else class="link" @click="emit('retry')">{{ t.retry }}</button>
  </ErrorNotice>
  <PartyPicker v-model:persons="selection.persons" v-model:extras="selection.extras" :space="selection.space" />
</template>
