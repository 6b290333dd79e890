<script setup lang="ts">
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import type { Pin } from '../../shared/map/pin';
import PinMap from '../../shared/map/PinMap.vue';
import { present } from '../../staff/action';
import { collectorName, dutyOf } from '../../staff/pickups/collectors';
import { isWaiting } from '../../staff/pickups/pickups';
import type { Collector, StaffPickup } from '../../staff/records';
import EmptyState from '../ui/EmptyState.vue';
import PanelCard from '../ui/PanelCard.vue';
import { t } from './pickupsPageWording';

/** With more collectors than this, their names would hide each other. */
const MOST_NAMED = 15;

const LOOKS = {
  waiting: { icon: 'home', tone: 'red' },
  taken: { icon: 'home', tone: 'grey' },
  free: { icon: 'truck', tone: 'green' },
  full: { icon: 'truck', tone: 'amber' },
} as const satisfies Record<keyof typeof t.legend, Partial<Pin>>;

const selected = defineModel<string>({ required: true });
const { pickups, collectors } = defineProps<{ pickups: StaffPickup[]; collectors: Collector[] }>();

function pickupPin(pickup: StaffPickup): Pin | undefined {
  const { id, location, address, collector } = pickup;
  if (!location) return undefined;
  const labelled = [id, collector?.id].includes(selected.value);
  return { id, location, label: address ?? '', labelled, ...LOOKS[isWaiting(pickup) ? 'waiting' : 'taken'] };
}

function collectorPin(collector: Collector): Pin | undefined {
  const { id, position } = collector;
  if (!position) return undefined;
  const looks = LOOKS[dutyOf(collector) === 'free' ? 'free' : 'full'];
  const labelled = collectors.length <= MOST_NAMED || id === selected.value;
  return { id, location: position.location, label: collectorName(collector), labelled, ...looks };
}

const pins = computed(() => present([...pickups.map(pickupPin), ...collectors.map(collectorPin)]));
</script>

<template>
  <PanelCard v-if="pins.length === 0" flush
    ><EmptyState icon="pin" :title="t.emptyMap" :hint="t.emptyMapHint"
  /></PanelCard>
  <PanelCard v-else flush>
    <PinMap class="map" :pins="pins" @select="selected = $event" />
    <p class="row legend muted small">
      <span v-for="({ icon, tone }, kind) in LOOKS" :key="kind" class="key">
        <span class="mark" :class="tone"><LineIcon :name="icon" :size="13" /></span>{{ t.legend[kind] }}
      </span>
    </p>
  </PanelCard>
</template>

<style scoped>
.map {
  height: 486px;
  border-radius: 0;
}

.legend {
  gap: 6px 20px;
  padding: 11px 22px;
}

.key {
  display: inline-flex;
  align-items: center;
  gap: 6px;
}

.mark {
  display: inline-flex;
  padding: 4px;
  border-radius: 50%;
  background: var(--green);
  color: var(--card);
}

.red {
  background: var(--red);
}

.amber {
  background: var(--amber);
}

.grey {
  background: var(--faint);
}
</style>
