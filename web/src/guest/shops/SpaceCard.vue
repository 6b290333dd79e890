<script setup lang="ts">
import { computed, onMounted, onScopeDispose, ref, useTemplateRef } from 'vue';
import type { Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatTime, today } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { startsOn } from '../booking/availability';
import { loadAvailability } from '../booking/loadAvailability';
import SpaceSummary from './SpaceSummary.vue';

const { space, zone } = defineProps<{ space: Schemas['Space']; zone: string }>();

const t = defineMessages(
  { freeNow: '现在空闲', freeFrom: (time: string) => `${time} 起可订`, full: '今天已无空档' },
  { freeNow: 'Free now', freeFrom: (time) => `Free from ${time}`, full: 'Nothing left today' },
);

// A hall can have a hundred seats, so only the cards on screen ask for their schedule.
const card = useTemplateRef('card');
const seen = ref(false);
const observer = new IntersectionObserver((entries) => (seen.value ||= entries.some((one) => one.isIntersecting)));
onMounted(() => card.value && observer.observe(card.value));
onScopeDispose(() => observer.disconnect());

const { data: availability } = useLoad(
  async () => (seen.value ? loadAvailability(space, today(zone)) : undefined),
  [seen, () => today(zone)],
);

const starts = computed(() => (availability.value ? startsOn(availability.value, thisMinute.value) : []));
const status = computed(() => {
  const first = starts.value.find((start) => start.free);
  if (!first) return { tone: 'quiet', text: t.full };
  return first.isNow
    ? { tone: 'good', text: t.freeNow }
    : { tone: 'warning', text: t.freeFrom(formatTime(first.at, zone)) };
});
</script>

<template>
  <article ref="card">
    <RouterLink class="card stack" :to="`/spaces/${space.id}`">
      <SpaceSummary :space="space" heading="h2" />
      <div class="status row">
        <span v-if="availability" class="badge" :class="`tone-${status.tone}`">{{ status.text }}</span>
        <span class="day grow" aria-hidden="true">
          <i v-for="start in starts" :key="start.at" :class="{ taken: start.taken }" />
        </span>
      </div>
    </RouterLink>
  </article>
</template>

<style scoped>
.status {
  height: 22px;
}

.day {
  display: flex;
  gap: 2px;
}

.day i {
  flex: 1;
  height: 6px;
  border-radius: 2px;
  background: var(--green);
  opacity: 0.4;
}

.day .taken {
  background: var(--line);
  opacity: 1;
}
</style>
