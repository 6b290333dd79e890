<!-- A visit's footage, in the app's own kind of `card`. It shows nothing in a shop without cameras. -->
<script setup lang="ts">
import { shallowRef, type Component } from 'vue';
import { api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatTime, MINUTE, toMillis, toRfc3339 } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { take } from '../action';
import type { StaffOrder } from '../records';

type Stretch = Schemas['Stretch'];
type Camera = Schemas['Footage'];

/** Recorders cannot seek within a clip, so a long visit is played in parts. */
const PART_MS = 15 * MINUTE;

const { order } = defineProps<{ order: StaffOrder; card: Component }>();

const t = defineMessages(
  {
    title: '录像',
    logged: '每次播放和下载都会记入订单记录。',
    play: (time: string) => `播放 ${time}`,
    download: (span: string) => `下载 ${span}`,
    gap: (span: string) => `${span} 没有录像`,
    unreachable: '连不上录像服务，请稍后再试。',
    unplayable: '这段录像无法在这里播放，请下载后观看。',
  },
  {
    title: 'Footage',
    logged: 'Each play and download goes into the order’s journal.',
    play: (time) => `Play ${time}`,
    download: (span) => `Download ${span}`,
    gap: (span) => `No footage of ${span}`,
    unreachable: 'The recorder does not answer. Try again later.',
    unplayable: 'This cannot be played here. Download it instead.',
  },
);

const { data: footage, error } = useLoad(() => unwrap(api.GET('/admin/orders/{id}/footage', at(order.id))));
const playing = shallowRef<{ camera: Camera; path: string; failed?: boolean }>();

const timeOf = (instant: string) => formatTime(instant, order.shop.timezone);
const spanOf = ({ start, end }: Stretch) => `${timeOf(start)}–${timeOf(end)}`;

function partsOf({ start, end }: Stretch): Stretch[] {
  const [first, last] = [toMillis(start), toMillis(end)];
  const cuts = Array.from({ length: Math.ceil((last - first) / PART_MS) - 1 }, (_, part) =>
    toRfc3339(first + (part + 1) * PART_MS),
  );
  return [start, ...cuts].map((from, part) => ({ start: from, end: cuts[part] ?? end }));
}

const fetching = useAction(async (camera: Camera, stretch: Stretch, download: boolean) => {
  const body = { camera_id: camera.camera_id, ...stretch, download };
  const { path } = await take(() => unwrap(api.POST('/admin/orders/{id}/clips', { ...at(order.id), body })));
  if (download) Object.assign(document.createElement('a'), { href: path, download: '' }).click();
  else playing.value = { camera, path };
});
</script>

<template>
  <component :is="card" v-if="error || footage?.items.length" :title="t.title">
    <div v-for="camera in footage?.items" :key="camera.camera_id" class="camera">
      <p class="name">{{ camera.camera_name }}</p>
      <p v-if="!camera.reachable" class="trouble">{{ t.unreachable }}</p>
      <div v-for="stretch in camera.recorded" :key="stretch.start" class="clips">
        <button v-for="part in partsOf(stretch)" :key="part.start" @click="fetching.run(camera, part, false)">
          {{ t.play(timeOf(part.start)) }}
        </button>
        <button @click="fetching.run(camera, stretch, true)">{{ t.download(spanOf(stretch)) }}</button>
      </div>
      <p v-for="gap in camera.gaps" :key="gap.start" class="trouble">{{ t.gap(spanOf(gap)) }}</p>
      <template v-if="playing?.camera === camera">
        <p v-if="playing.failed" class="trouble" role="alert">{{ t.unplayable }}</p>
        <video
          v-else
          :src="playing.path"
          controls
          autoplay
          playsinline
          @error="playing = { ...playing, failed: true }"
        />
      </template>
    </div>
    <p v-if="error || fetching.error.value" class="trouble" role="alert">
      {{ messageOf(error ?? fetching.error.value) }}
    </p>
    <p class="muted small">{{ t.logged }}</p>
  </component>
</template>

<style scoped>
.camera {
  display: grid;
  gap: 8px;
}

.name {
  font-weight: 600;
}

.clips {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}

.clips button {
  padding: 6px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--card);
  color: var(--green);
  font: inherit;
  font-variant-numeric: tabular-nums;
  cursor: pointer;
}

.trouble {
  color: var(--amber);
}

video {
  width: 100%;
  border-radius: 8px;
  background: var(--ink);
}
</style>
