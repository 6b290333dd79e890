<script setup lang="ts">
// What `PinMap` loads. Leaflet places an empty element for each pin and Vue fills it, so no text passes through HTML.
import 'leaflet/dist/leaflet.css';
import L from 'leaflet';
import { computed, onBeforeUnmount, onMounted, ref, shallowReactive, useTemplateRef, watch } from 'vue';
import type { Schemas } from '../api';
import { defineMessages } from '../i18n';
import LineIcon from '../LineIcon.vue';
import { inDatum } from './datum';
import { drawGround } from './ground';
import MapPin from './MapPin.vue';
import type { Pin } from './pin';

const CHOSEN = 'chosen';
const STREET_ZOOM = 16;
const FIT_MARGIN_PX = 48;

const props = defineProps<{
  tiles: Schemas['MapSettings'];
  pins: Pin[];
  fit: 'first' | 'always';
  choosable: boolean;
}>();
const emit = defineEmits<{ select: [id: string] }>();
const chosen = defineModel<Schemas['Location']>();

const t = defineMessages(
  { map: '地图', chosen: '所选位置', zoomIn: '放大', zoomOut: '缩小', showAll: '显示全部标记' },
  { map: 'Map', chosen: 'Chosen place', zoomIn: 'Zoom in', zoomOut: 'Zoom out', showAll: 'Show all pins' },
);

const ground = useTemplateRef('ground');
const datum = props.tiles.datum ?? 'wgs84';
const markers = shallowReactive(new Map<string, L.Marker>());
const shown = computed((): Pin[] => [
  ...props.pins,
  ...(chosen.value ? [{ id: CHOSEN, location: chosen.value, label: t.chosen, icon: 'pin' } as const] : []),
]);
const follows = ref(true);
const resizing = new ResizeObserver(() => map.invalidateSize());
let map: L.Map;

const onGround = (location: Schemas['Location']) => L.latLng(inDatum(location, datum));

function choose(point: L.LatLng): void {
  const { lat, lng } = point.wrap();
  chosen.value = { lat, lng, datum };
}

function addMarker({ id, location, icon }: Pin): L.Marker {
  const marker = L.marker(onGround(location), {
    icon: L.divIcon({ className: '', iconSize: [0, 0] }),
    draggable: id === CHOSEN,
    autoPan: true,
    keyboard: false,
    riseOnHover: true,
    zIndexOffset: icon ? 1000 : 0,
  }).addTo(map);
  if (id === CHOSEN) marker.on('dragend', () => choose(marker.getLatLng()));
  else marker.on('click', () => emit('select', id));
  return marker;
}

function showAll(): void {
  if (markers.size === 0) return;
  const bounds = L.latLngBounds([...markers.values()].map((marker) => marker.getLatLng()));
  map.fitBounds(bounds, { maxZoom: STREET_ZOOM, padding: [FIT_MARGIN_PX, FIT_MARGIN_PX], animate: false });
  follows.value = props.fit === 'always';
}

function placePins(): void {
  const gone = new Set(markers.keys());
  for (const pin of shown.value) {
    if (gone.delete(pin.id)) markers.get(pin.id)?.setLatLng(onGround(pin.location));
    else markers.set(pin.id, addMarker(pin));
  }
  for (const id of gone) {
    markers.get(id)?.remove();
    markers.delete(id);
  }
  if (follows.value) showAll();
}

function zoomBy(steps: number): void {
  follows.value = false;
  map.setZoom(map.getZoom() + steps);
}

onMounted(() => {
  if (!ground.value) return;
  // A zoom that is still animating when the page is left would throw.
  const options = { attributionControl: false, zoomControl: false, zoomAnimation: false, minZoom: 3, maxZoom: 18 };
  map = L.map(ground.value, options).setView([34, 108], options.minZoom);
  drawGround(map, props.tiles);
  map.on('dragstart dblclick', () => (follows.value = false));
  map.on('click', ({ latlng }) => (props.choosable || chosen.value) && choose(latlng));
  resizing.observe(ground.value);
  placePins();
});
watch(shown, placePins);
watch(chosen, (location) => {
  if (location && !map.getBounds().contains(onGround(location))) map.setView(onGround(location), STREET_ZOOM);
});
onBeforeUnmount(() => {
  resizing.disconnect();
  map.remove();
});
</script>

<template>
  <div ref="ground" class="ground" role="group" :aria-label="t.map" @wheel="follows = false" />
  <template v-for="pin in shown" :key="pin.id">
    <Teleport v-if="markers.has(pin.id)" :to="markers.get(pin.id)?.getElement()"><MapPin :pin /></Teleport>
  </template>
  <div class="controls">
    <button type="button" :aria-label="t.zoomIn" @click="zoomBy(1)"><LineIcon name="plus" :size="18" /></button>
    <button type="button" :aria-label="t.zoomOut" @click="zoomBy(-1)"><LineIcon name="minus" :size="18" /></button>
    <button type="button" :aria-label="t.showAll" @click="showAll"><LineIcon name="locate" :size="18" /></button>
  </div>
  <small v-if="tiles.attribution" class="credit">{{ tiles.attribution }}</small>
</template>

<style scoped>
.ground {
  position: absolute;
  z-index: 0;
  inset: 0;
  background: none;
  font: inherit;
}

.ground :deep(.plain-tile) {
  background-image: linear-gradient(#dde4d9 1px, transparent 1px), linear-gradient(90deg, #dde4d9 1px, transparent 1px);
  background-size: 64px 64px;
}

.controls {
  position: absolute;
  top: 8px;
  right: 8px;
  display: grid;
  gap: 1px;
  overflow: hidden;
  border-radius: 8px;
  background: var(--line);
  box-shadow: 0 1px 4px rgb(0 0 0 / 18%);
}

.controls button {
  display: grid;
  width: 34px;
  height: 34px;
  padding: 0;
  border: 0;
  background: var(--card);
  color: var(--ink);
  cursor: pointer;
  place-items: center;
}

.credit {
  position: absolute;
  right: 0;
  bottom: 0;
  padding: 1px 10px 1px 6px;
  background: rgb(255 255 255 / 75%);
  color: var(--muted);
  font-size: 11px;
}
</style>
