<!-- Now, or one of the shop's windows. A shop without any leaves nothing to choose. -->
<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatDay, formatTime, localDate, toMillis } from '../../shared/time';
import ChoiceGroup from '../ui/ChoiceGroup.vue';

const NOW = 'now';

const { service } = defineProps<{ service: Schemas['PickupService'] }>();
const chosen = defineModel<string>();
const later = defineModel<boolean>('later', { required: true });

const t = defineMessages(
  { title: '上门时间', now: '现在', full: '已约满', left: (count: number) => `还可约 ${count} 单` },
  { title: 'When', now: 'Now', full: 'Full', left: (count) => `${count} left` },
);

const zone = computed(() => service.shop.timezone);
const windows = computed(() => service.windows.filter(({ start }) => toMillis(start) > now.value));
const day = ref(NOW);
const days = computed(() => {
  const dates = new Set(windows.value.map(({ start }) => localDate(start, zone.value)));
  return [{ value: NOW, text: t.now }, ...[...dates].map((value) => ({ value, text: formatDay(value, zone.value) }))];
});
const ofDay = computed(() => windows.value.filter(({ start }) => localDate(start, zone.value) === day.value));

// What was chosen can fill up, begin, or turn out to be another shop's.
watchEffect(() => {
  if (day.value !== NOW && ofDay.value.length === 0) day.value = days.value[1]?.value ?? NOW;
  later.value = day.value !== NOW;
  if (!ofDay.value.some(({ id, places_left }) => id === chosen.value && places_left > 0)) chosen.value = undefined;
});
</script>

<template>
  <section v-if="windows.length > 0" class="card stack">
    <h2>{{ t.title }}</h2>
    <ChoiceGroup v-model="day" :label="t.title" :choices="days" />
    <ChoiceGroup
      v-if="later"
      v-model="chosen"
      :label="formatDay(day, zone)"
      :columns="3"
      :choices="
        ofDay.map(({ id, start, end, places_left }) => ({
          value: id,
          text: `${formatTime(start, zone)}–${formatTime(end, zone)}`,
          hint: places_left > 0 ? t.left(places_left) : t.full,
          disabled: places_left === 0,
        }))
      "
    />
  </section>
</template>
