<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { formatTime, today } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';

import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useLive } from '../useLive';
import { words } from '../words';
import ClaimBar from './ClaimBar.vue';
import SpaceSignals from './SpaceSignals.vue';
import { hourMarks, isInUse, percentOf } from './timeline';
import { t } from './timelineWording';

/** Without a `date`, it follows the shop's own today, past midnight too. */
const props = defineProps<{ shop: Schemas['Shop']; date: string }>();

const zone = computed(() => props.shop.timezone);
const shownDate = computed(() => props.date || today(zone.value));
const isToday = computed(() => shownDate.value === today(zone.value));

const timeline = useLoad(() => {
  const params = { path: { id: props.shop.id }, query: { date: shownDate.value } };
  return unwrap(api.GET('/admin/shops/{id}/timeline', { params }));
}, [shownDate]);
useLive('board', timeline.reload);

const summary = computed(() => {
  const spaces = timeline.data.value?.spaces ?? [];
  if (spaces.length === 0) return '';
  const bookings = t.bookings(spaces.flatMap((space) => space.claims).filter((claim) => claim.booking).length);
  return isToday.value ? `${t.inUse(spaces.filter(isInUse).length, spaces.length)} · ${bookings}` : bookings;
});
</script>

<template>
  <PanelCard :title="shop.name" class="shop" flush>
    <template #action>
      <span class="muted small">{{ summary }}</span>
    </template>
    <LoadState v-slot="{ data: day }" :load="timeline">
      <EmptyState v-if="day.spaces.length === 0" icon="door" :title="t.noSpaces">
        <LinkButton to="/spaces/new">{{ words.addSpace }}</LinkButton>
      </EmptyState>
      <div v-else class="chart">
        <div class="scale" aria-hidden="true">
          <span
            v-for="mark in hourMarks(day, zone, isToday ? thisMinute : undefined)"
            :key="mark.left"
            class="hour"
            :style="{ left: mark.left }"
            >{{ mark.label }}</span
          >
          <span v-if="isToday" class="now" :style="{ left: `${percentOf(day, thisMinute)}%` }">
            <span>{{ formatTime(thisMinute, zone) }}</span>
          </span>
        </div>
        <div v-for="space in day.spaces" :key="space.id" class="space" role="group" :aria-label="space.name">
          <div class="heading">
            <RouterLink :to="`/spaces/${space.id}`" :title="space.name">{{ space.name }}</RouterLink>
            <SpaceSignals :space="space" />
          </div>
          <div class="track">
            <ClaimBar v-for="claim in space.claims" :key="claim.start" :claim="claim" :day="day" :zone="zone" />
          </div>
        </div>
      </div>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.shop > :deep(header) {
  padding: 14px 22px 6px;
}

.chart {
  --heading-width: 186px;
  position: relative;
  min-width: 700px;
  padding-top: 24px;
}

.scale {
  position: absolute;
  inset: 0 22px 0 var(--heading-width);
  pointer-events: none;
}

.hour {
  position: absolute;
  top: 2px;
  bottom: 0;
  padding-left: 5px;
  border-left: 1px solid var(--grey-soft);
  color: var(--muted);
  font-size: 11.5px;
}

.space {
  display: grid;
  grid-template-columns: var(--heading-width) 1fr;
  height: 40px;
  padding-right: 22px;
  border-top: 1px solid var(--line);
}

.heading {
  display: flex;
  align-items: center;
  gap: 2px;
  padding: 0 10px 0 22px;
}

.heading a {
  flex: 1;
  overflow: hidden;
  color: var(--ink);
  text-overflow: ellipsis;
  white-space: nowrap;
}

.track {
  position: relative;
}

.now {
  position: absolute;
  top: 2px;
  bottom: 0;
  border-left: 1.5px solid var(--ink);
}

.now span {
  display: block;
  padding: 0 6px;
  border-radius: 5px;
  background: var(--ink);
  color: var(--card);
  font-size: 11.5px;
  transform: translateX(-50%);
}
</style>
