<script setup lang="ts">
import { ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { DAY, toRfc3339 } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { formatEnergy, hasReadings, t as energy } from '../../staff/spaces/energy';
import { zoneOf } from '../catalog';
import ReadingsChart from '../charts/ReadingsChart.vue';
import EmptyState from '../ui/EmptyState.vue';
import FigureTile from '../ui/FigureTile.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';

const DAYS = { day: 1, week: 7, month: 30 };

const { record } = defineProps<{ record: Schemas['Space'] }>();

const t = defineMessages(
  {
    stretches: { day: '近 24 小时', week: '近 7 天', month: '近 30 天' },
    gaps: '曲线断开的地方，是设备没有上报。',
    empty: '这段时间没有读数',
    emptyHint: '需要一个带计量的继电器或人体传感器，并且那一路只对应这一个空间。',
  },
  {
    stretches: { day: '24 hours', week: '7 days', month: '30 days' },
    gaps: 'A gap means that no device reported.',
    empty: 'No readings in this time',
    emptyHint: 'They come from a relay with a meter, or a presence sensor, whose output serves this space alone.',
  },
);

const stretch = ref<keyof typeof DAYS>('day');
const readings = useLoad(() => {
  const query = { from: toRfc3339(now.value - DAYS[stretch.value] * DAY) };
  return unwrap(api.GET('/admin/spaces/{id}/readings', { params: { path: { id: record.id }, query } }));
}, [stretch, () => record.id]);
usePolling(readings.reload, () => 60_000);
</script>

<template>
  <PageHeader :title="`${record.name} · ${energy.energy}`" :parent="{ to: '/spaces', label: words.spaces }">
    <SegmentedChoice v-model="stretch" :options="optionsOf(t.stretches)" />
  </PageHeader>
  <PanelCard>
    <LoadState v-slot="{ data }" :load="readings">
      <template v-if="hasReadings(data)">
        <FigureTile v-if="data.watt_hours != null" :label="energy.used" :value="formatEnergy(data.watt_hours)" />
        <ReadingsChart :readings="data" :zone="zoneOf(record.shop_id)" :high-watts="record.high_watts" :height="340" />
        <p class="muted small">{{ t.gaps }}</p>
      </template>
      <EmptyState v-else icon="chart" :title="t.empty" :hint="t.emptyHint">
        <LinkButton type="default" :to="`/devices?shop=${record.shop_id}`">{{ words.devices }}</LinkButton>
      </EmptyState>
    </LoadState>
  </PanelCard>
</template>
