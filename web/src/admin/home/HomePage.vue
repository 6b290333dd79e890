<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { pushConnected } from '../../shared/push';
import { addDays, formatDate, today } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { asked } from '../../staff/action';
import { bookForGuest } from '../../staff/spaces/bookForGuest';
import { firstMoment } from '../../staff/spaces/spaceActions';
import { explainAlert } from '../alerts/alertWording';
import { useOpenAlerts } from '../alerts/openAlerts';
import BlockList from '../blocks/BlockList.vue';
import { catalog, zoneOf } from '../catalog';
import MissingYearsBanner from '../holidays/MissingYearsBanner.vue';
import { collects, lends, mayHaveSpaces } from '../lines';
import LiveBoard from '../pickups/LiveBoard.vue';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import DayPicker from '../ui/DayPicker.vue';
import PageHeader from '../ui/PageHeader.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import ShowMore from '../ui/ShowMore.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useFirstFew } from '../useFirstFew';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import LendingOverview from './LendingOverview.vue';
import SetupChecklist from './SetupChecklist.vue';
import ShopTimeline from './ShopTimeline.vue';
import TimelineLegend from './TimelineLegend.vue';
import { t } from './timelineWording';

/** Each shop on screen reads its day again whenever there is news. */
const SHOPS_AT_A_TIME = 10;

const shopId = useQueryParam('shop');
const dateParam = useQueryParam('date');
const alerts = useOpenAlerts();

const hasSpaces = computed(() => catalog.spaces.length > 0);
const {
  shown: shops,
  hasMore,
  showMore,
} = useFirstFew(
  () => catalog.shops.filter((shop) => (shopId.value ? shop.id === shopId.value : !shop.retired)),
  SHOPS_AT_A_TIME,
);
const pickedDate = computed(() => (/^\d{4}-\d\d-\d\d$/.test(dateParam.value) ? dateParam.value : ''));
const date = computed({
  get: () => pickedDate.value || today(zoneOf(shopId.value)),
  set: (next) => (dateParam.value = next === today(zoneOf(shopId.value)) ? '' : next),
});
const alertTitles = computed(() => joinNames([...new Set(alerts.value.map((alert) => explainAlert(alert).title))]));
const booking = computed(() =>
  bookForGuest({ shopId: shopId.value, start: firstMoment(date.value, zoneOf(shopId.value)) }),
);
</script>

<template>
  <PageHeader
    :title="mayHaveSpaces() ? words.timeline : words.overview"
    :intro="formatDate(date, { dateStyle: 'full' })"
  >
    <template v-if="hasSpaces" #status>
      <StatusTag :label="pushConnected ? t.live : t.reconnecting" :tone="pushConnected ? 'good' : 'warning'" />
    </template>
    <template v-if="hasSpaces" #default>
      <ShopFilter v-model="shopId" />
      <div class="row days">
        <NButton quaternary circle :aria-label="t.previousDay" @click="date = addDays(date, -1)">
          <LineIcon name="back" />
        </NButton>
        <DayPicker v-model="date" :label="t.day" />
        <NButton quaternary circle :aria-label="t.nextDay" @click="date = addDays(date, 1)">
          <LineIcon name="forward" />
        </NButton>
        <NButton :disabled="!pickedDate" @click="dateParam = ''">{{ t.today }}</NButton>
      </div>
      <NButton v-if="can('operate')" type="primary" @click="asked = booking">{{ booking.label }}</NButton>
    </template>
  </PageHeader>
  <NAlert v-if="alerts.length > 0" type="error">
    <div class="spread">
      <span>
        <span class="strong">{{ t.alerts(alerts.length) }}</span> · {{ alertTitles }}
      </span>
      <RouterLink to="/alerts" class="figure">{{ t.seeAlerts }}</RouterLink>
    </div>
  </NAlert>
  <SetupChecklist v-if="can('administer')" />
  <template v-if="hasSpaces">
    <MissingYearsBanner v-if="can('administer')" />
    <TimelineLegend />
    <ShopTimeline v-for="shop in shops" :key="shop.id" :shop="shop" :date="pickedDate" />
    <ShowMore v-if="hasMore" @more="showMore" />
    <BlockList :shop-id="shopId" />
  </template>
  <LendingOverview v-else-if="lends()" />
  <LiveBoard v-else-if="collects()" shop-id="" />
  <EmptyState v-else-if="!can('administer')" icon="door" :title="t.noSpaces" />
</template>

<style scoped>
.days {
  gap: 4px;
}

.days :deep(.n-date-picker) {
  width: 140px;
}
</style>
