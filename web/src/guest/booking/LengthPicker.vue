<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatDuration } from '../../shared/time';
import StepControl from '../ui/StepControl.vue';
import { STEP_MINUTES } from './availability';
import { useSelection } from './useSelection';

defineProps<{ longest: number }>();

const SHORTCUT_MINUTES = [60, 120, 180, 240, 360];

const t = defineMessages(
  { title: '时长', longest: (length: string) => `从这个时间开始，最多可订 ${length}。` },
  { title: 'Length', longest: (length) => `From this start you can book up to ${length}.` },
);

const selection = useSelection();
</script>

<template>
  <StepControl
    v-model="selection.minutes"
    class="length"
    :label="t.title"
    :text="formatDuration(selection.minutes)"
    :min="STEP_MINUTES"
    :max="longest"
    :step="STEP_MINUTES"
  />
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
