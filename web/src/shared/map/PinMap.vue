<script lang="ts">
import { defineAsyncComponent } from 'vue';

const LeafletMap = defineAsyncComponent(() => import('./LeafletMap.vue'));
</script>

<script setup lang="ts">
// A map with pins, 220 px high unless its class says otherwise. Leaflet is fetched when the first one shows.
import { api, unwrap, type Schemas } from '../api';
import { useLoad } from '../useLoad';
import type { Pin } from './pin';

const { pins = [], fit = 'first' } = defineProps<{
  pins?: Pin[];
  /** Whether the view is fitted to the `first` pins that come, or follows them `always`, until the user moves it. */
  fit?: 'first' | 'always';
  /** Lets a tap place the chosen pin before there is one. */
  choosable?: boolean;
}>();
defineEmits<{ select: [id: string] }>();
/** A pin that the user drags, or places with a tap. */
const chosen = defineModel<Schemas['Location']>();

// The pins are of use even without tiles.
const { data: tiles } = useLoad((): Promise<Schemas['MapSettings']> => unwrap(api.GET('/map')).catch(() => ({})));
</script>

<template>
  <div class="pin-map">
    <LeafletMap v-if="tiles" v-model="chosen" :tiles :pins :fit :choosable @select="$emit('select', $event)" />
  </div>
</template>

<style>
.pin-map {
  position: relative;
  /* Leaflet's layers would otherwise rise above sheets and bars. */
  z-index: 0;
  height: 220px;
  overflow: hidden;
  border-radius: var(--radius);
  background-color: #edf1ea;
}
</style>
