<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatMoney, formatPrice } from '../../shared/money';
import { dailyBars } from '../charts/chartOptions';
import ChartView from '../charts/ChartView.vue';
import DataTable from '../ui/DataTable.vue';
import FigureTile from '../ui/FigureTile.vue';
import PanelCard from '../ui/PanelCard.vue';

defineProps<{ figures: Schemas['LendingFigures'] }>();

const t = defineMessages(
  {
    title: '图书借阅',
    loans: '借出',
    borrowers: (count: number) => `${count} 位读者`,
    returns: '归还',
    onTime: (percent: number) => `${percent}% 按时`,
    charged: '逾期费和赔偿',
    chargedNote: (fines: string, compensation: string) => `逾期费 ${fines} · 赔偿 ${compensation}，减免前`,
    onLoan: '当前在借',
    overdue: (count: number) => `其中 ${count} 本逾期`,
    shelved: '当前在柜',
    missing: (count: number) => `另有 ${count} 本下落不明`,
    byDay: '每日借还',
    top: '借得最多的书',
    topHeadings: ['书名', '借出'],
  },
  {
    title: 'Lending',
    loans: 'Lent',
    borrowers: (count) => plural(count, 'borrower'),
    returns: 'Returned',
    onTime: (percent) => `${percent}% on time`,
    charged: 'Fines and compensation',
    chargedNote: (fines, compensation) => `${fines} and ${compensation}, before waivers`,
    onLoan: 'On loan now',
    overdue: (count) => `${count} overdue`,
    shelved: 'In cabinets now',
    missing: (count) => `${count} more missing`,
    byDay: 'Loans and returns by day',
    top: 'Most borrowed',
    topHeadings: ['Title', 'Loans'],
  },
);

function chartOf(days: Schemas['LendingDay'][]) {
  const series = [
    { name: t.returns, data: days.map(({ returns }) => returns) },
    { name: t.loans, data: days.map(({ loans }) => loans) },
  ];
  return dailyBars(
    days.map(({ date }) => date),
    series,
    'count',
  );
}
</script>

<template>
  <PanelCard :title="t.title">
    <div class="fields">
      <FigureTile :label="t.loans" :value="String(figures.loans)" :note="t.borrowers(figures.borrowers)" />
      <FigureTile
        :label="t.returns"
        :value="String(figures.returns)"
        :note="figures.returns ? t.onTime(Math.round((100 * figures.returns_on_time) / figures.returns)) : undefined"
      />
      <FigureTile
        :label="t.charged"
        :value="formatMoney(figures.fines + figures.compensation)"
        :note="t.chargedNote(formatPrice(figures.fines), formatPrice(figures.compensation))"
      />
      <FigureTile :label="t.onLoan" :value="String(figures.now.on_loan)" :note="t.overdue(figures.now.overdue)" />
      <FigureTile
        :label="t.shelved"
        :value="String(figures.now.shelved)"
        :note="figures.now.missing ? t.missing(figures.now.missing) : undefined"
      />
    </div>
  </PanelCard>
  <div v-if="figures.loans + figures.returns > 0" class="with-aside">
    <PanelCard :title="t.byDay"
      ><ChartView :label="t.byDay" :option="chartOf(figures.by_day)" :height="280"
    /></PanelCard>
    <PanelCard v-if="figures.top_titles.length > 0" :title="t.top" flush>
      <DataTable v-slot="{ row }" :headings="t.topHeadings" :rows="figures.top_titles" compact>
        <td>
          <RouterLink :to="`/titles/${row.title_id}`">{{ row.title }}</RouterLink>
        </td>
        <td class="figure">{{ row.loans }}</td>
      </DataTable>
    </PanelCard>
  </div>
</template>

<style scoped>
.fields {
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
}

.with-aside {
  align-items: stretch;
}
</style>
