<script setup lang="ts">
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import type { TimelineSpace } from './timeline';
import { describeManualPower, t } from './timelineWording';

const props = defineProps<{ space: TimelineSpace; zone: string }>();

const manual = computed(() => describeManualPower(props.space, props.zone));
const power = computed(() => manual.value ?? (props.space.power_on ? t.powerOn : t.powerOff));
const lock = computed(() => (props.space.lock_online ? t.lockOnline : t.lockOffline));
</script>

<template>
  <span v-if="space.dirty" role="img" :aria-label="t.dirty" :title="t.dirty" class="on">
    <LineIcon name="broom" :size="15" />
  </span>
  <span
    v-if="space.power_on != null || manual"
    role="img"
    :aria-label="power"
    :title="power"
    :class="{ on: space.power_on }"
  >
    <LineIcon name="power" :size="15" />
    <small v-if="manual">{{ t.byHand }}</small>
  </span>
  <span
    v-if="space.lock_online != null"
    role="img"
    :aria-label="lock"
    :title="lock"
    :class="space.lock_online ? 'online' : 'offline'"
  >
    <LineIcon name="locked" :size="15" />
  </span>
</template>

<style scoped>
span {
  display: flex;
  padding: 3px;
  border-radius: 6px;
  color: var(--faint);
}

small {
  padding: 0 2px;
  color: var(--amber);
  font-size: 11px;
  line-height: 15px;
  white-space: nowrap;
}

.on {
  background: var(--amber-soft);
  color: var(--amber);
}

.online {
  color: var(--green);
}

.offline {
  background: var(--red);
  color: var(--card);
}
</style>
