<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { addDays, formatDate } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { t } from './holidayWording';

/** `month` is "YYYY-MM". */
const props = defineProps<{ month: string; days: Schemas['CalendarDay'][] }>();
defineEmits<{ pick: [date: string] }>();

const first = computed(() => `${props.month}-01`);
const daysSinceMonday = computed(() => (new Date(first.value).getUTCDay() + 6) % 7);
const weekdays = computed(() =>
  Array.from({ length: 7 }, (_, day) =>
    formatDate(addDays(first.value, day - daysSinceMonday.value), { weekday: 'narrow' }),
  ),
);
const cells = computed(() =>
  Array.from({ length: 31 }, (_, day) => addDays(first.value, day))
    .filter((date) => date.startsWith(props.month))
    .map((date) => {
      const listed = props.days.find((day) => day.date === date);
      const label = [formatDate(date), listed?.name, listed && t.kinds[listed.kind]].filter(Boolean).join(' · ');
      return { date, listed, label };
    }),
);
const names = computed(() => [
  ...new Set(cells.value.flatMap(({ listed }) => (listed?.kind === 'holiday' ? listed.name : []))),
]);
</script>

<template>
  <div>
    <p class="spread heading">
      <span class="strong figure">{{ formatDate(first, { month: 'long' }) }}</span>
      <span class="muted small">{{ joinNames(names) }}</span>
    </p>
    <div class="grid">
      <span v-for="(weekday, index) in weekdays" :key="index" class="muted small">{{ weekday }}</span>
      <span v-for="blank in daysSinceMonday" :key="`blank-${blank}`" />
      <button
        v-for="({ date, listed, label }, index) in cells"
        :key="date"
        :class="listed?.kind"
        :title="label"
        :aria-label="label"
        @click="$emit('pick', date)"
      >
        {{ index + 1 }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.heading {
  padding: 0 8px 4px;
}

.grid {
  display: grid;
  grid-template-columns: repeat(7, 1fr);
  gap: 2px;
  text-align: center;
}

button {
  height: 27px;
  padding: 0;
  border: 0;
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  font-size: 13px;
  cursor: pointer;
}

button:hover {
  outline: 1px solid var(--green);
}

.holiday {
  background: var(--green-soft);
  color: var(--green);
  font-weight: 600;
}

.workday {
  background: var(--amber-soft);
  color: var(--amber);
  font-weight: 600;
}
</style>
