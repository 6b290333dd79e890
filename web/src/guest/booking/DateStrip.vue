<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { addDays, formatDate, localDate, today } from '../../shared/time';
import { useSelection } from './useSelection';

const t = defineMessages({ label: '日期', today: '今天' }, { label: 'Date', today: 'Today' });

const selection = useSelection();

const dates = computed(() => {
  const first = today(selection.zone);
  const until = selection.schedule.data?.bookableUntil;
  const last = until ? localDate(until, selection.zone) : addDays(first, 6);
  const all = [];
  for (let date = first; date <= last; date = addDays(date, 1)) all.push(date);
  return all;
});
</script>

<template>
  <div class="strip" role="group" :aria-label="t.label">
    <button
      v-for="(date, index) in dates"
      :key="date"
      class="choice figure"
      :aria-pressed="date === selection.date"
      @click="selection.chooseDate(date)"
    >
      <small>{{ index === 0 ? t.today : formatDate(date, { weekday: 'short' }) }}</small>
      {{ formatDate(date) }}
    </button>
  </div>
</template>

<style scoped>
.strip {
  display: flex;
  gap: 6px;
  margin: 0 -16px;
  padding: 0 16px;
  overflow-x: auto;
}

@media (pointer: coarse) {
  .strip::-webkit-scrollbar {
    display: none;
  }
}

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
