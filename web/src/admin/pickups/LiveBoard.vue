<!-- The pickups under way and the collectors on duty. Give it a new key for another shop, so that the map fits anew. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { allPages, api } from '../../shared/api';
import { isPickup } from '../../shared/orders';
import { toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { dutyOf, useCollectors } from '../../staff/pickups/collectors';
import { isWaiting } from '../../staff/pickups/pickups';
import type { StaffPickup } from '../../staff/records';
import { useCurrent } from '../../staff/useCurrent';
import EmptyState from '../ui/EmptyState.vue';
import FigureTile from '../ui/FigureTile.vue';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import CollectorTable from './CollectorTable.vue';
import LiveMap from './LiveMap.vue';
import { t } from './pickupsPageWording';
import UnderWayRow from './UnderWayRow.vue';

const { shopId } = defineProps<{ shopId: string }>();

/** The pickup or the collector that was picked, on the map or in the list. */
const selected = ref('');
const wantedAt = (pickup: StaffPickup) => toMillis(pickup.window_start ?? pickup.created_at);

/** Those that nobody has come first, and of them the most pressing. */
async function readUnderWay(): Promise<StaffPickup[]> {
  const filter = { stage: 'under_way', shop_id: shopId || undefined } as const;
  const orders = await allPages((page) => api.GET('/admin/pickups', { params: { query: { ...page, ...filter } } }));
  return orders
    .filter(isPickup)
    .sort((a, b) => Number(isWaiting(b)) - Number(isWaiting(a)) || wantedAt(a) - wantedAt(b));
}

const underWay = useCurrent('board', useLoad(readUnderWay));
const collectors = useCollectors(() => shopId);
const onDuty = computed(() => (collectors.data.value ?? []).filter(({ position }) => position));
const withRoom = computed(() => onDuty.value.filter((collector) => dutyOf(collector) === 'free'));
</script>

<template>
  <LoadState v-slot="{ data: pickups }" :load="underWay">
    <LoadState :load="collectors">
      <PanelCard>
        <div class="fields">
          <FigureTile :label="t.waiting" :value="String(pickups.filter(isWaiting).length)" />
          <FigureTile :label="t.taken" :value="String(pickups.filter((pickup) => !isWaiting(pickup)).length)" />
          <FigureTile :label="t.onDuty" :value="String(onDuty.length)" />
          <FigureTile :label="t.withRoom" :value="String(withRoom.length)" />
        </div>
      </PanelCard>
      <div class="with-aside">
        <LiveMap v-model="selected" :pickups="pickups" :collectors="onDuty" />
        <PanelCard :title="t.underWay" flush>
          <ul v-if="pickups.length > 0">
            <UnderWayRow
              v-for="pickup in pickups"
              :key="pickup.id"
              :pickup="pickup"
              :selected="[pickup.id, pickup.collector?.id].includes(selected)"
              @click="selected = pickup.id"
            />
          </ul>
          <EmptyState v-else icon="pickup" :title="t.noneUnderWay" />
        </PanelCard>
      </div>
      <PanelCard :title="t.onDuty" flush>
        <CollectorTable v-if="onDuty.length > 0" :collectors="onDuty" />
        <EmptyState v-else icon="truck" :title="t.nobodyOnDuty" />
      </PanelCard>
    </LoadState>
  </LoadState>
</template>

<style scoped>
.with-aside {
  align-items: stretch;
}

ul {
  max-height: 470px;
  margin: 0;
  padding: 0;
  overflow-y: auto;
  list-style: none;
}
</style>
