<script setup lang="ts">
import { computed, toRef, watch } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import { kindName } from '../../shared/vocabulary';
import { bookingLink } from '../booking/preset';
import NearbyHeading from '../nearby/NearbyHeading.vue';
import { formatDistance, position } from '../nearby/position';
import SpaceSummary from '../shops/SpaceSummary.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import DetailLine from '../ui/DetailLine.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { search } from './search';

const { wanted } = defineProps<{ wanted: { start: string; end: string; persons: number } }>();

const t = defineMessages(
  {
    title: '这个时间有空的',
    kind: '类型',
    anyKind: '全部',
    empty: '这个时间没有空位',
    emptyHint: '换个时间，或缩短时长试试。',
  },
  {
    title: 'Free at that time',
    kind: 'Kind',
    anyKind: 'All',
    empty: 'Nothing is free then',
    emptyHint: 'Try another time, or a shorter one.',
  },
);

const kind = toRef(search, 'kind');

const { data, error, loading, reload, showMore } = usePages(
  (cursor) =>
    unwrap(api.GET('/free-spaces', { params: { query: { ...wanted, ...position.value, kind: kind.value, cursor } } })),
  [() => JSON.stringify(wanted), kind, position],
);

const kinds = search.kindsSeen;
watch(data, (page) => page?.items.forEach(({ space }) => kinds.add(space.kind)));
const choices = computed(() => [
  { value: undefined, text: t.anyKind },
  ...[...kinds].map((value) => ({ value, text: kindName(value) })),
]);
</script>

<template>
  <NearbyHeading :title="t.title" />
  <ChoiceGroup v-if="kinds.size > 1" v-model="kind" :label="t.kind" :choices="choices" />
  <LoadState v-if="!data || error" :error="error" @retry="reload" />
  <StateMessage v-else-if="data.items.length === 0" icon="search" :title="t.empty" :text="t.emptyHint" />
  <template v-else>
    <article v-for="{ shop, space, distance_meters, total } in data.items" :key="space.id" :aria-busy="loading">
      <RouterLink class="card stack" :to="bookingLink(space.id, wanted)">
        <SpaceSummary :space="space" heading="h2" :total="total" />
        <DetailLine icon="pin">
          {{ shop.name }}{{ distance_meters == null ? '' : ` · ${formatDistance(distance_meters)}` }}
        </DetailLine>
      </RouterLink>
    </article>
    <MoreButton v-if="data.next" :loading="loading" @click="showMore" />
  </template>
</template>

<style scoped>
[aria-busy='true'] {
  color: var(--muted);
  filter: grayscale(1);
}
</style>
