<!-- The titles that fit a search, or that a cabinet holds. The slot shows when there are none. -->
<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import BookCover from './BookCover.vue';

const PAGE_SIZE = 30;

const { words, onlyAvailable, cabinetId } = defineProps<{
  words?: string;
  onlyAvailable?: boolean;
  cabinetId?: string;
}>();

const t = defineMessages(
  {
    available: (count: number) => `${count} 本可借`,
    out: '已借出，可排队',
    waiting: (count: number) => `${count} 人在排队`,
    none: '暂无馆藏',
  },
  {
    available: (count) => `${count} available`,
    out: 'Out on loan',
    waiting: (count) => `${count} in the queue`,
    none: 'No copies yet',
  },
);

const { data, error, loading, reload, showMore } = usePages(
  (cursor) => {
    const filter = { q: words || undefined, available: onlyAvailable || undefined, cabinet_id: cabinetId };
    return unwrap(api.GET('/titles', { params: { query: { ...filter, cursor, limit: PAGE_SIZE } } }));
  },
  [() => words, () => onlyAvailable],
);

function availabilityOf({ available, waiting, copies }: Schemas['TitleCard']): string {
  if (available) return t.available(available);
  return waiting ? t.waiting(waiting) : copies ? t.out : t.none;
}
</script>

<template>
  <LoadState v-if="!data || error" :error="error" @retry="reload" />
  <slot v-else-if="data.items.length === 0" />
  <template v-else>
    <ul class="card" :aria-busy="loading">
      <li v-for="title in data.items" :key="title.id">
        <RouterLink class="row" :to="{ path: `/books/${title.id}`, query: { cabinet: cabinetId } }">
          <BookCover :book="title" :width="64" />
          <div class="grow">
            <h3>{{ title.title }}</h3>
            <p class="muted">{{ title.author }}</p>
            <span class="badge" :class="title.available ? 'tone-good' : 'tone-quiet'">{{ availabilityOf(title) }}</span>
          </div>
        </RouterLink>
      </li>
    </ul>
    <MoreButton v-if="data.next" :loading="loading" @click="showMore" />
  </template>
</template>

<style scoped>
ul {
  padding: 2px 16px;
}

li + li {
  border-top: 1px solid var(--line);
}

a {
  gap: 14px;
  padding: 14px 0;
}

h3 {
  line-height: 1.35;
}

p {
  margin: 2px 0 6px;
}

[aria-busy='true'] {
  color: var(--muted);
  filter: grayscale(1);
}
</style>
