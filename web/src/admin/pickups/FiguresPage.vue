<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatWeight } from '../../shared/pickupWording';
import { formatDuration } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { collectorName } from '../../staff/pickups/collectors';
import { usePeriod } from '../period';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FigureTile from '../ui/FigureTile.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import PeriodPicker from '../ui/PeriodPicker.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import PickupTabs from './PickupTabs.vue';

const t = defineMessages(
  {
    intro: '接单有多快，收了多少，付了多少。',
    pickups: '回收单',
    outcomes: (accepted: number, untaken: number) => `${accepted} 单有人接 · ${untaken} 单因无人接而取消`,
    wait: '一般多久有人接单',
    slowest: (wait: string) => `九成在 ${wait}内`,
    seconds: (count: number) => `${count} 秒`,
    weight: '回收重量',
    paidOut: '已付回收款',
    undecided: (amount: string) => `另有 ${amount} 待确认或审核`,
    byMaterial: '各品类的重量',
    materialHeadings: ['品类', '重量', '称重单金额'],
    byCollector: '各回收员的称重与付款',
    byCollectorHint: '“差额”是被门店更正、拒付或取消的部分。差额或异议偏多的回收员值得留意。',
    collectorHeadings: ['回收员', '单数', '异议', '重量', '称重金额', '已付', '待定', '差额'],
    nothing: '这段时间没有称重记录',
  },
  {
    intro: 'How soon pickups are taken, what was collected, and what was paid for it.',
    pickups: 'Pickups',
    outcomes: (accepted, untaken) => `${accepted} taken · ${untaken} cancelled untaken`,
    wait: 'Usual time to accept',
    slowest: (wait) => `Nine in ten within ${wait}`,
    seconds: (count) => `${count} s`,
    weight: 'Collected',
    paidOut: 'Paid out',
    undecided: (amount) => `${amount} more is undecided`,
    byMaterial: 'Weight by material',
    materialHeadings: ['Material', 'Weight', 'On the slips'],
    byCollector: 'Weighed and paid out, by collector',
    byCollectorHint:
      'The difference is what staff corrected, refused or called off. A large one, or many disputes, is worth a look.',
    collectorHeadings: [
      'Collector',
      'Pickups',
      'Disputes',
      'Weight',
      'Weighed value',
      'Paid out',
      'Undecided',
      'Difference',
    ],
    nothing: 'Nothing was weighed in this period',
  },
);

type OfCollector = Schemas['CollectorFigures'];

const shopId = useQueryParam('shop');
const period = usePeriod('thirtyDays');
const figures = useLoad(() => {
  const query = { ...period.value, shop_id: shopId.value || undefined };
  return unwrap(api.GET('/admin/pickup-figures', { params: { query } }));
}, [period, shopId]);

const sum = (rows: OfCollector[], key: 'grams' | 'paid_out' | 'undecided') =>
  rows.reduce((total, row) => total + row[key], 0);
const difference = ({ weighed, paid_out, undecided }: OfCollector) => paid_out + undecided - weighed;
const describeUndecided = (amount: number) => (amount > 0 ? t.undecided(formatMoney(amount)) : undefined);
/** Over many pickups, single grams are noise. */
const roughWeight = (grams: number) => formatWeight(grams < 1000 ? grams : Math.round(grams / 100) * 100);

function formatWait(seconds: number): string {
  if (seconds < 60) return t.seconds(seconds);
  const minutes = formatDuration(Math.floor(seconds / 60));
  return seconds % 60 === 0 ? minutes : `${minutes} ${t.seconds(seconds % 60)}`;
}
</script>

<template>
  <PageHeader :title="words.pickups" :intro="t.intro">
    <ShopFilter v-model="shopId" />
    <PeriodPicker v-model="period" />
  </PageHeader>
  <PickupTabs />
  <LoadState v-slot="{ data }" :load="figures">
    <PanelCard>
      <div class="fields">
        <FigureTile :label="t.pickups" :value="String(data.pickups)" :note="t.outcomes(data.accepted, data.untaken)" />
        <FigureTile
          :label="t.wait"
          :value="data.median_seconds_to_accept == null ? '–' : formatWait(data.median_seconds_to_accept)"
          :note="data.p90_seconds_to_accept == null ? undefined : t.slowest(formatWait(data.p90_seconds_to_accept))"
        />
        <FigureTile :label="t.weight" :value="roughWeight(sum(data.by_collector, 'grams'))" />
        <FigureTile
          :label="t.paidOut"
          :value="formatMoney(sum(data.by_collector, 'paid_out'))"
          :note="describeUndecided(sum(data.by_collector, 'undecided'))"
        />
      </div>
    </PanelCard>
    <PanelCard v-if="data.by_collector.length === 0" flush><EmptyState icon="scale" :title="t.nothing" /></PanelCard>
    <PanelCard v-if="data.by_material.length > 0" :title="t.byMaterial" flush>
      <DataTable v-slot="{ row }" :headings="t.materialHeadings" :rows="data.by_material" compact>
        <td>{{ row.name }}</td>
        <td class="weight">
          <span class="figure">{{ roughWeight(row.grams) }}</span>
          <span class="bar" :style="{ width: `${(70 * row.grams) / (data.by_material[0]?.grams ?? 1)}%` }" />
        </td>
        <td class="figure">{{ formatMoney(row.amount) }}</td>
      </DataTable>
    </PanelCard>
    <PanelCard v-if="data.by_collector.length > 0" :title="t.byCollector" :hint="t.byCollectorHint" flush>
      <DataTable v-slot="{ row }" :headings="t.collectorHeadings" :rows="data.by_collector" compact>
        <td>
          <RouterLink :to="`/pickups/all?collector=${row.collector_id}`">{{ collectorName(row) }}</RouterLink>
        </td>
        <td class="figure">{{ row.pickups }}</td>
        <td class="figure">{{ row.disputes }}</td>
        <td class="figure">{{ roughWeight(row.grams) }}</td>
        <td class="figure">{{ formatMoney(row.weighed) }}</td>
        <td class="figure">{{ formatMoney(row.paid_out) }}</td>
        <td class="figure">{{ formatMoney(row.undecided) }}</td>
        <td class="figure" :class="difference(row) ? 'strong' : 'muted'">
          {{ difference(row) > 0 ? '+' : '' }}{{ formatMoney(difference(row)) }}
        </td>
      </DataTable>
    </PanelCard>
  </LoadState>
</template>

<style scoped>
.weight {
  width: 55%;
  white-space: nowrap;
}

.weight span {
  display: inline-block;
}

.weight .figure {
  min-width: 100px;
}

.bar {
  height: 10px;
  border-radius: 3px;
  background: var(--green);
}

@media (max-width: 640px) {
  .weight .figure {
    display: block;
  }
}
</style>
