<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatCountdown } from '../../shared/time';

defineProps<{ until: string }>();

const t = defineMessages(
  { held: (left: string) => `已为您保留，还剩 ${left}` },
  { held: (left) => `Held for you: ${left} left` },
);
</script>

<template>
  <div class="tone-good centred" role="timer">{{ t.held(formatCountdown(until)) }}</div>
</template>

<style scoped>
div {
  padding: 8px 12px;
  border-radius: 10px;
  font-size: 14px;
  font-variant-numeric: tabular-nums;
}
</style>
