<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { locale } from '../../shared/i18n';
import { formatDateTime, formatMoment } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import { saveFrom } from '../ui/saveFile';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { t } from './backupWording';

const props = defineProps<{ upkeep: Schemas['Upkeep']; nightly: boolean; reload: () => Promise<void> }>();

const backups = useLoad(async () => (await unwrap(api.GET('/admin/backups'))).items, [() => props.upkeep.backed_up_at]);

const hint = computed(() => {
  const { next_night_at, in_bucket } = props.upkeep;
  const next = props.nightly && next_night_at ? t.next(formatMoment(next_night_at, zoneOf())) : t.nightlyOff;
  return `${in_bucket ? t.inBucket : t.onServer} ${next}`;
});

function formatSize(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ['GB', 1e9] : bytes >= 1e6 ? ['MB', 1e6] : ['kB', 1e3];
  return `${(bytes / size).toLocaleString(locale.value, { maximumFractionDigits: 1 })} ${unit}`;
}

async function start(): Promise<void> {
  await unwrap(api.POST('/admin/backups'));
  await props.reload();
}

async function download(id: string): Promise<void> {
  saveFrom((await unwrap(api.POST('/admin/backups/{id}/link', at(id)))).path);
}
</script>

<template>
  <PanelCard :title="t.kept" :hint="hint" flush>
    <template #action>
      <NButton v-if="upkeep.backing_up" size="small" loading>{{ t.backingUp }}</NButton>
      <ActionButton v-else type="primary" :label="t.backUpNow" :action="start" />
    </template>
    <NAlert v-if="upkeep.backup_error" class="failure" type="error" :title="t.failed">
      {{ t.failedAdvice }}
      <TechnicalDetails :text="upkeep.backup_error" />
    </NAlert>
    <LoadState v-slot="{ data }" :load="backups">
      <DataTable v-if="data.length" v-slot="{ row }" :headings="t.headings" :rows="data" compact>
        <td class="figure">{{ formatDateTime(row.taken_at, zoneOf()) }}</td>
        <td>{{ t.reasons[row.reason] }}</td>
        <td class="figure muted">{{ formatSize(row.bytes) }}</td>
        <td class="actions"><ActionButton :label="t.download" :action="() => download(row.id)" /></td>
      </DataTable>
      <EmptyState v-else icon="archive" :title="t.none" :hint="t.noneHint" />
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.failure {
  margin: 0 22px 12px;
}
</style>
