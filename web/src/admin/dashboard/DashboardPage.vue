<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { useLoad } from '../../shared/useLoad';
import { channelName, providerName } from '../../shared/vocabulary';
import { dailyBars } from '../charts/chartOptions';
import ChartView from '../charts/ChartView.vue';
import { collects, mayHaveSpaces, onlyLends } from '../lines';
import { usePeriod } from '../period';
import { t as pickups } from '../pickups/pickupsPageWording';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import PeriodPicker from '../ui/PeriodPicker.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { t } from './dashboardWording';
import KeyFigures from './KeyFigures.vue';
import LendingFigures from './LendingFigures.vue';
import { occupancyMap, percentUsed } from './occupancy';
import RankingPanel from './RankingPanel.vue';

const shopId = useQueryParam('shop');
const period = usePeriod('thirtyDays');

const dashboard = useLoad(async () => {
  const query = { ...period.value, shop_id: shopId.value || undefined };
  const [figures, lending] = await Promise.all([
    unwrap(api.GET('/admin/dashboard', { params: { query } })),
    unwrap(api.GET('/admin/lending-figures', { params: { query } })),
  ]);
  const hasLending = lending.now.cabinets + lending.now.on_loan + lending.loans + lending.returns > 0;
  return { ...figures, lending: hasLending ? lending : undefined };
}, [period, shopId]);

function revenueChart(days: Schemas['Dashboard']['revenue_by_day']) {
  const revenue = { name: t.revenue, data: days.map(({ amount }) => amount) };
  return dailyBars(
    days.map(({ date }) => date),
    [revenue],
  );
}
</script>

<template>
  <PageHeader :title="words.dashboard" :intro="t.intro">
    <RouterLink v-if="collects()" :to="{ path: '/pickups/figures', query: $route.query }">{{
      pickups.seeFigures
    }}</RouterLink>
    <ShopFilter v-model="shopId" />
    <PeriodPicker v-model="period" />
  </PageHeader>
  <LoadState v-slot="{ data }" :load="dashboard">
    <LendingFigures v-if="data.lending && onlyLends()" :figures="data.lending" />
    <KeyFigures :figures="data" />
    <PanelCard :title="t.byDay">
      <ChartView
        v-if="data.revenue_by_day.some(({ amount }) => amount !== 0)"
        :label="t.byDay"
        :option="revenueChart(data.revenue_by_day)"
        :height="240"
      />
      <EmptyState v-else icon="chart" :title="t.nothing" :hint="t.nothingHint" />
    </PanelCard>
    <div class="rankings">
      <RankingPanel v-if="data.revenue_by_shop.length > 1" :title="t.byShop" :rows="data.revenue_by_shop" />
      <RankingPanel
        :title="t.byChannel"
        :rows="data.revenue_by_channel.map(({ channel, amount }) => ({ name: channelName(channel), amount }))"
      />
      <RankingPanel
        :title="t.receipts"
        :rows="data.receipts.map(({ provider, amount }) => ({ name: providerName(provider), amount }))"
      />
    </div>
    <PanelCard v-if="data.used_minutes > 0" :title="t.heat" :hint="t.heatHint">
      <ChartView :label="t.heat" :option="occupancyMap(data.occupancy)" :height="280" />
    </PanelCard>
    <PanelCard v-if="data.revenue_by_shop.length > 1 && mayHaveSpaces()" :title="t.shops" flush>
      <DataTable
        v-slot="{ row }"
        :headings="[words.shop, t.revenue, t.occupancy, t.perHour]"
        :rows="data.revenue_by_shop"
      >
        <td>{{ row.name }}</td>
        <td class="figure">{{ formatMoney(row.amount) }}</td>
        <td class="figure">{{ percentUsed(row) }}%</td>
        <td class="figure">{{ formatMoney(row.revenue_per_available_hour) }}</td>
      </DataTable>
    </PanelCard>
    <LendingFigures v-if="data.lending && !onlyLends()" :figures="data.lending" />
  </LoadState>
</template>

<style scoped>
.rankings {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
  gap: 16px;
}

.rankings:empty {
  display: none;
}
</style>
