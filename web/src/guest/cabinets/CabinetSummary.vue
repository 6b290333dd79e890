<!-- A cabinet in a list. -->
<script setup lang="ts">
import { defineMessages, plural } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { formatDistance } from '../nearby/position';
import type { Cabinet } from './loadCabinets';

/** With `copies`, it is listed for one title, and says how many of that it has. */
defineProps<{ cabinet: Cabinet; copies?: number }>();

const t = defineMessages(
  {
    books: (count: number) => `${count} 本可借`,
    room: (count: number) => `${count} 个空格口`,
    full: '已放满',
    offline: '暂时离线',
  },
  {
    books: (count) => `${count} available`,
    room: (count) => plural(count, 'free cell'),
    full: 'Full',
    offline: 'Offline',
  },
);
</script>

<template>
  <span class="emblem" :class="cabinet.online ? 'tone-good' : 'tone-quiet'"
    ><LineIcon name="cabinet" :size="24"
  /></span>
  <span class="summary grow">
    <strong>{{ cabinet.name }}</strong>
    <span class="muted">{{ cabinet.shop.address || cabinet.shop.name }}</span>
    <span class="muted">
      {{ t.books(copies ?? cabinet.available) }}
      <template v-if="copies === undefined"> · {{ cabinet.free_cells ? t.room(cabinet.free_cells) : t.full }}</template>
    </span>
  </span>
  <span class="aside">
    <span v-if="cabinet.distance_m != null" class="muted figure">{{ formatDistance(cabinet.distance_m) }}</span>
    <span v-if="!cabinet.online" class="badge tone-warning">{{ t.offline }}</span>
  </span>
</template>

<style scoped>
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 44px;
  border-radius: 12px;
}

.summary,
.aside {
  display: grid;
  text-align: left;
}

.aside {
  justify-items: end;
  gap: 4px;
}

strong {
  font-size: 16px;
  font-weight: 600;
}
</style>
