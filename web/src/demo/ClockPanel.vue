<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap } from '../shared/api';
import { defineMessages } from '../shared/i18n';
import { formatDate, formatDuration, formatTime, localDate } from '../shared/time';
import { useLoad } from '../shared/useLoad';

const STEP_MINUTES = [1, 5, 30, 60];
const MINUTES_A_DAY = 24 * 60;

const { serverTime } = defineProps<{ serverTime: string; busy: boolean }>();
const emit = defineEmits<{ move: [minutes: number] }>();

const t = defineMessages(
  { title: '门店时间', forward: '把时间往后拨', day: '1 天' },
  { title: 'Shop time', forward: 'Move the clock forward', day: '1 day' },
);

// The demo's shops share one zone.
const { data: shops } = useLoad(() => unwrap(api.GET('/shops')));
const zone = computed(() => shops.value?.items[0]?.timezone);
</script>

<template>
  <section class="panel line">
    <p v-if="zone" class="note">
      <time :datetime="serverTime">{{ formatTime(serverTime, zone) }}</time>
      {{ formatDate(localDate(serverTime, zone), { month: 'short', day: 'numeric', weekday: 'short' }) }} ·
      {{ t.title }}
    </p>
    <div class="steps" role="group" :aria-label="t.forward">
      <button v-for="step in STEP_MINUTES" :key="step" class="button" :disabled="busy" @click="emit('move', step)">
        +{{ formatDuration(step) }}
      </button>
      <button class="button" :disabled="busy" @click="emit('move', MINUTES_A_DAY)">+{{ t.day }}</button>
    </div>
  </section>
</template>

<style scoped>
section {
  position: sticky;
  top: 0;
  z-index: 1;
  padding-block: 10px;
  background: var(--green-dark);
}

.note {
  color: var(--green-soft);
}

time {
  margin-right: 6px;
  color: var(--card);
  font-size: 26px;
  font-weight: 700;
  font-variant-numeric: tabular-nums;
}

.steps {
  display: flex;
  flex: 0 1 420px;
  gap: 5px;
}

.button {
  flex: auto;
  padding-inline: 4px;
  border-color: transparent;
  background: rgb(255 255 255 / 15%);
  color: var(--card);
  font-size: 13px;
}

.button:hover {
  background: rgb(255 255 255 / 28%);
}
</style>
