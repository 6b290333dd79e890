<script setup lang="ts">
import LineIcon from '../LineIcon.vue';
import type { Pin } from './pin';

defineProps<{ pin: Pin }>();
</script>

<template>
  <span class="map-pin" :class="[pin.tone, { dot: !pin.icon }]" role="img" :aria-label="pin.label">
    <LineIcon v-if="pin.icon" :name="pin.icon" :size="18" />
    <span class="label" :class="{ always: pin.labelled }">{{ pin.label }}</span>
  </span>
</template>

<style scoped>
.map-pin {
  position: absolute;
  display: grid;
  width: 34px;
  height: 34px;
  border: 2px solid var(--card);
  border-radius: 50%;
  background: var(--green);
  box-shadow: 0 1px 5px rgb(0 0 0 / 35%);
  color: var(--card);
  place-items: center;
  transform: translate(-50%, -50%);
}

.dot {
  width: 16px;
  height: 16px;
}

.amber {
  background: var(--amber);
}

.red {
  background: var(--red);
}

.grey {
  background: var(--faint);
}

.label {
  position: absolute;
  top: calc(100% + 4px);
  left: 50%;
  display: none;
  max-width: 160px;
  padding: 1px 6px;
  overflow: hidden;
  border-radius: 6px;
  background: var(--card);
  color: var(--ink);
  font-size: 12px;
  text-overflow: ellipsis;
  white-space: nowrap;
  transform: translateX(-50%);
}

.always,
.map-pin:hover .label {
  display: block;
}
</style>
