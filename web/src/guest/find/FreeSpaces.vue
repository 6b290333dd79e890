<script setup lang="ts">
import { computed, toRef, watch } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages, locale } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { usePages } from '../../shared/usePages';
import { kindName } from '../../shared/vocabulary';
import { bookingLink } from '../booking/preset';
import SpaceSummary from '../shops/SpaceSummary.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import DetailLine from '../ui/DetailLine.vue';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { search } from './search';

const { wanted } = defineProps<{ wanted: { start: string; end: string; persons: number } }>();

const t = defineMessages(
  {
    title: '这个时间有空的',
    kind: '类型',
    anyKind: '全部',
    locate: '按距离排序',
    locating: '正在定位…',
    located: '由近到远',
    notLocated: '没能获取您的位置，请允许浏览器定位后再试。',
    empty: '这个时间没有空位',
    emptyHint: '换个时间，或缩短时长试试。',
    more: '查看更多',
  },
  {
    title: 'Free at that time',
    kind: 'Kind',
    anyKind: 'All',
    locate: 'Sort by distance',
    locating: 'Finding you…',
    located: 'Nearest first',
    notLocated: 'We could not tell where you are. Allow location in your browser and try again.',
    empty: 'Nothing is free then',
    emptyHint: 'Try another time, or a shorter one.',
    more: 'Show more',
  },
);

const kind = toRef(search, 'kind');
const position = toRef(search, 'position');

const locate = useAction(async () => {
  const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(resolve, reject, { timeout: 10_000, maximumAge: 60_000 }),
  );
  position.value = { lat: coords.latitude, lng: coords.longitude };
});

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

function formatDistance(meters: number): string {
  const [value, unit] = meters < 1000 ? [Math.round(meters), 'meter'] : [meters / 1000, 'kilometer'];
  return value.toLocaleString(locale.value, { style: 'unit', unit, maximumFractionDigits: 1 });
}
</script>

<template>
  <div class="row">
    <h2 class="grow">{{ t.title }}</h2>
    <span v-if="position" class="muted">{{ t.located }}</span>
    <button v-else class="link" @click="locate.run">{{ locate.busy.value ? t.locating : t.locate }}</button>
  </div>
  <NoticeBox v-if="locate.error.value" tone="warning" icon="pin">{{ t.notLocated }}</NoticeBox>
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
    <VanButton v-if="data.next" :loading="loading" @click="showMore">{{ t.more }}</VanButton>
  </template>
</template>

<style scoped>
.row {
  height: 36px;
}

.link {
  height: 100%;
  font-size: 14px;
}

[aria-busy='true'] {
  opacity: 0.6;
}
</style>
