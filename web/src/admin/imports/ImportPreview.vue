<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import DataTable from '../ui/DataTable.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Tone } from '../ui/tone';
import { words } from '../words';
import { t } from './importWording';

const TONES: Record<Schemas['ImportStatus'], Tone> = { new: 'good', unchanged: 'quiet', invalid: 'bad' };

const { report } = defineProps<{ report: Schemas['ImportReport'] }>();

const total = computed(() => report.counts.new + report.counts.unchanged + report.counts.invalid);
const titleOf = (column?: string | null) => report.columns.find(({ key }) => key === column)?.title ?? t.wholeRow;
const isFaulty = (row: number, column: string) =>
  report.errors.some((error) => error.row === row && error.column === column);
</script>

<template>
  <PanelCard v-if="report.errors.length > 0" :title="t.errors" flush>
    <DataTable v-slot="{ row: error }" :headings="t.errorHeadings" :rows="report.errors" compact>
      <td class="figure">{{ error.row }}</td>
      <td class="figure">{{ titleOf(error.column) }}</td>
      <td class="message">{{ error.message }}</td>
    </DataTable>
  </PanelCard>
  <PanelCard
    v-if="report.rows.length > 0"
    :title="t.rows"
    :hint="total > report.rows.length ? t.firstRows(report.rows.length, total) : undefined"
    flush
  >
    <DataTable
      v-slot="{ row }"
      :headings="[t.row, words.status, ...report.columns.map(({ title }) => title)]"
      :rows="report.rows"
      compact
    >
      <td class="figure muted">{{ row.row }}</td>
      <td><StatusTag :label="t.statuses[row.status]" :tone="TONES[row.status]" /></td>
      <td v-for="({ key }, index) in report.columns" :key="key" :class="{ faulty: isFaulty(row.row, key) }">
        {{ row.values[index] }}
      </td>
    </DataTable>
  </PanelCard>
</template>

<style scoped>
.message {
  width: 75%;
  overflow-wrap: anywhere;
}

.faulty {
  background: var(--red-soft);
  color: var(--red);
}
</style>
