<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import type { Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { formatTime, HOUR, today } from '../../shared/time';
import { asked } from '../../staff/action';
import { bookForGuest } from '../../staff/spaces/bookForGuest';
import { spaceActions } from '../../staff/spaces/spaceActions';
import { useTimeline } from '../../staff/spaces/useTimeline';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import ClaimBar from './ClaimBar.vue';
import SpaceMenu from './SpaceMenu.vue';
import SpaceSignals from './SpaceSignals.vue';
import { halfHourAt, hourMarks, percentOf, type Timeline } from './timeline';
import { summariseDay, t } from './timelineWording';

const PAST_IN_VIEW_PX = 40;

/** Without a `date`, it follows the shop's own today, past midnight too. */
const props = defineProps<{ shop: Schemas['Shop']; date: string }>();

const zone = computed(() => props.shop.timezone);
const shownDate = computed(() => props.date || today(zone.value));
const isToday = computed(() => shownDate.value === today(zone.value));

const timeline = useTimeline(props.shop.id, shownDate);

// Where the day is wider than the screen, it opens at the present.
watch(useTemplateRef('now'), (now) => now?.closest('.flush')?.scrollTo({ left: now.offsetLeft - PAST_IN_VIEW_PX }));

/** A click on free time starts a booking there. */
function bookAt(event: MouseEvent, day: Timeline, spaceId: string): void {
  if (!can('operate') || !(event.target instanceof HTMLElement)) return;
  const start = halfHourAt(day, event.offsetX / event.target.offsetWidth);
  if (start + HOUR / 2 <= thisMinute.value) return;
  asked.value = bookForGuest({ shopId: props.shop.id, spaceId, start: Math.max(start, thisMinute.value) });
}
</script>

<template>
  <PanelCard :title="shop.name" class="shop" flush>
    <template #action>
      <span class="muted small">{{ summariseDay(timeline.data.value?.spaces ?? [], isToday) }}</span>
    </template>
    <LoadState v-slot="{ data: day }" :load="timeline">
      <EmptyState v-if="day.spaces.length === 0" icon="door" :title="t.noSpaces">
        <LinkButton v-if="can('operate')" to="/spaces/new">{{ words.addSpace }}</LinkButton>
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
          <span v-if="isToday" ref="now" class="now" :style="{ left: `${percentOf(day, thisMinute)}%` }">
            <span>{{ formatTime(thisMinute, zone) }}</span>
          </span>
        </div>
        <div v-for="space in day.spaces" :key="space.id" class="space" role="group" :aria-label="space.name">
          <div class="heading">
            <span class="name" :title="space.name">{{ space.name }}</span>
            <SpaceSignals :space="space" :zone="zone" />
            <SpaceMenu :name="space.name" :actions="spaceActions(space, shop, shownDate)" />
          </div>
          <div class="track" :class="{ bookable: can('operate') }" @click.self="bookAt($event, day, space.id)">
            <ClaimBar
              v-for="claim in space.claims"
              :key="claim.start"
              :claim="claim"
              :day="day"
              :zone="zone"
              :space-name="space.name"
            />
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
  --heading-width: 250px;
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

.name {
  flex: 1;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.track {
  position: relative;
}

.bookable {
  cursor: cell;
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

@media (max-width: 640px) {
  .chart {
    --heading-width: 190px;
    min-width: 900px;
  }

  .heading {
    position: sticky;
    left: 0;
    z-index: 1;
    padding: 0 0 0 14px;
    border-right: 1px solid var(--line);
    background: var(--card);
  }
}
</style>
