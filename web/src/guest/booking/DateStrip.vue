<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { addDays, formatDate, localDate, today } from '../../shared/time';
import { useChoiceInView } from '../ui/useChoiceInView';

/** The days from today to `until`, or the next two weeks. */
const { zone, until } = defineProps<{ zone: string; until?: number }>();
const chosen = defineModel<string>({ required: true });

const t = defineMessages({ label: '日期', today: '今天' }, { label: 'Date', today: 'Today' });

const dates = computed(() => {
  const first = today(zone);
  const last = until ? localDate(until, zone) : addDays(first, 13);
  const all = [];
  for (let date = first; date <= last || date <= chosen.value; date = addDays(date, 1)) all.push(date);
  return all;
});

useChoiceInView(useTemplateRef<HTMLElement>('strip'));
</script>

<template>
  <div ref="strip" class="strip" role="group" :aria-label="t.label">
    <button
      v-for="(date, index) in dates"
      :key="date"
      class="choice figure"
      :aria-pressed="date === chosen"
      @click="chosen = date"
    >
      <small>{{ index === 0 ? t.today : formatDate(date, { weekday: 'short' }) }}</small>
      {{ formatDate(date) }}
    </button>
  </div>
</template>

<style scoped>
button {
  flex: none;
  min-width: 68px;
  padding: 6px;
  font-size: 13px;
  font-weight: 600;
}

small {
  display: block;
  font-size: 12px;
  font-weight: 400;
  opacity: 0.8;
}
</style>
