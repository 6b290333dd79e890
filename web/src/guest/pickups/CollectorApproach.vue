<script setup lang="ts">
import { computed, onScopeDispose } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Pin } from '../../shared/map/pin';
import PinMap from '../../shared/map/PinMap.vue';
import type { Pickup } from '../../shared/orders';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { formatDistance } from '../nearby/position';

const { order } = defineProps<{ order: Pickup }>();

const t = defineMessages(
  {
    home: '上门地址',
    collector: '回收员',
    away: (distance: string) => `距您约 ${distance}`,
    unknown: '暂时看不到回收员的位置',
  },
  {
    home: 'Your address',
    collector: 'Collector',
    away: (distance) => `About ${distance} away`,
    unknown: 'We cannot see where they are just now',
  },
);

const { data: approach, loading, reload } = useLoad(() => unwrap(api.GET('/orders/{id}/approach', at(order.id))));

onScopeDispose(
  onNotice(({ type, at: seenAt, data }) => {
    if (type === 'approach' && data?.order_id === order.id && data.location)
      approach.value = { position: { location: data.location, at: seenAt }, distance_m: data.distance_m };
    else if (['hello', 'missed', 'clock'].includes(type)) void reload();
  }),
);
// No notice says that the reports have stopped.
usePolling(reload, () => (pushConnected.value ? 30_000 : 5000));

const pins = computed(() => {
  const [home, collector] = [order.location, approach.value?.position?.location];
  const all: Pin[] = [];
  if (home) all.push({ id: 'home', location: home, label: t.home, icon: 'home', tone: 'amber' });
  if (collector) all.push({ id: 'collector', location: collector, label: t.collector, icon: 'truck' });
  return all;
});
</script>

<template>
  <PinMap :pins fit="always" />
  <strong v-if="approach?.distance_m != null">{{ t.away(formatDistance(approach.distance_m)) }}</strong>
  <span v-else-if="approach || !loading" class="muted">{{ t.unknown }}</span>
</template>
