<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatDuration } from '../../shared/time';
import LengthStepper from './LengthStepper.vue';
import { useSelection } from './useSelection';

defineProps<{ longest: number }>();

const SHORTCUT_MINUTES = [60, 120, 180, 240, 360];

const t = defineMessages(
  { longest: (length: string) => `从这个时间开始，最多可订 ${length}。` },
  { longest: (length) => `From this start you can book up to ${length}.` },
);

const selection = useSelection();
</script>

<template>
  <LengthStepper v-model="selection.minutes" class="length" :longest="longest" />
  <div class="shortcuts">
    <button
      v-for="minutes in SHORTCUT_MINUTES"
      :key="minutes"
      class="choice figure"
      :aria-pressed="minutes === selection.minutes"
      :disabled="minutes > longest"
      @click="selection.minutes = minutes"
    >
      {{ formatDuration(minutes) }}
    </button>
  </div>
  <p v-if="selection.minutes === longest" class="muted">{{ t.longest(formatDuration(longest)) }}</p>
</template>

<style scoped>
.length {
  margin-top: 4px;
}

.shortcuts {
  display: flex;
  gap: 5px;
}

button {
  flex: 1;
  height: 38px;
  font-size: 14px;
}
</style>
