<script setup lang="ts">
import { computed, toRefs } from 'vue';
import { thisMinute } from '../../shared/clock';
import { defineMessages, plural } from '../../shared/i18n';
import { addDays, formatTime, MINUTE, today, toRfc3339, zonedInstant } from '../../shared/time';
import { STEP_MINUTES } from '../booking/availability';
import DateStrip from '../booking/DateStrip.vue';
import LengthStepper from '../booking/LengthStepper.vue';
import StepControl from '../ui/StepControl.vue';
import FreeSpaces from './FreeSpaces.vue';
import { search } from './search';

const MOST_PERSONS = 30;
/** Where a search on another day starts, since nobody means midnight. */
const USUAL_START = '14:00';

const { zone } = defineProps<{ zone: string }>();

const t = defineMessages(
  { start: '开始时间', now: '现在', party: '人数', persons: (count: number) => `${count} 人` },
  {
    start: 'Start',
    now: 'Now',
    party: 'People',
    persons: (count) => plural(count, 'person', 'people'),
  },
);

const { minutes, persons } = toRefs(search);
// Midnight can pass after a day was picked.
const date = computed({
  get: () => (search.date && search.date > today(zone) ? search.date : today(zone)),
  set: (next) => (search.date = next),
});

const starts = computed(() => {
  const all = date.value > today(zone) ? [] : [{ time: 'now', at: thisMinute.value }];
  const dayEnd = zonedInstant(addDays(date.value, 1), '00:00', zone);
  for (let at = zonedInstant(date.value, '00:00', zone); at < dayEnd; at += STEP_MINUTES * MINUTE) {
    if (at > thisMinute.value) all.push({ time: formatTime(at, zone), at });
  }
  return all;
});

const startAt = (wanted?: string) => starts.value.find(({ time }) => time === wanted);
const start = computed(() => startAt(search.time) ?? startAt('now') ?? startAt(USUAL_START));
const time = computed({ get: () => start.value?.time, set: (next) => (search.time = next) });

const wanted = computed(() => {
  const at = start.value?.at ?? thisMinute.value;
  return { start: toRfc3339(at), end: toRfc3339(at + minutes.value * MINUTE), persons: persons.value };
});
</script>

<template>
  <section class="card stack">
    <DateStrip v-model="date" :zone="zone" />
    <div class="row">
      <h2 class="grow">{{ t.start }}</h2>
      <select v-model="time" :aria-label="t.start">
        <option v-for="option in starts" :key="option.at" :value="option.time">
          {{ option.time === 'now' ? t.now : option.time }}
        </option>
      </select>
    </div>
    <LengthStepper v-model="minutes" />
    <StepControl v-model="persons" :label="t.party" :text="t.persons(persons)" :min="1" :max="MOST_PERSONS" />
  </section>
  <FreeSpaces :wanted="wanted" />
</template>

<style scoped>
select {
  width: 204px;
  font-weight: 600;
  text-align-last: center;
}
</style>
