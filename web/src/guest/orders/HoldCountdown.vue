<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { toMillis } from '../../shared/time';

const { until } = defineProps<{ until: string }>();

const t = defineMessages(
  { held: (left: string) => `已为您保留，还剩 ${left}` },
  { held: (left) => `Held for you: ${left} left` },
);

const countdown = computed(() => {
  const seconds = Math.max(0, Math.floor((toMillis(until) - now.value) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
});
</script>

<template>
  <div class="tone-good centred" role="timer">{{ t.held(countdown) }}</div>
</template>

<style scoped>
div {
  padding: 8px 12px;
  border-radius: 10px;
  font-size: 14px;
  font-variant-numeric: tabular-nums;
}
</style>
