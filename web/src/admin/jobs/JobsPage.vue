<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { formatMoment } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePages } from '../../shared/usePages';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import LoadState from '../ui/LoadState.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useLive } from '../useLive';
import { words } from '../words';
import { byImportance, explainJob, t } from './jobWording';
import NodesCard from './NodesCard.vue';

const POLL_MS = 3000;

const kinds = useLoad(async () => byImportance((await unwrap(api.GET('/admin/job-kinds'))).items));
const failed = usePages((cursor) => unwrap(api.GET('/admin/jobs', { params: { query: { cursor } } })));
const reload = () => Promise.all([kinds.reload(), failed.reload()]);
useLive('alert', reload, POLL_MS);

async function change(kind: string, action: 'pause' | 'resume'): Promise<void> {
  await unwrap(api.POST(`/admin/job-kinds/{kind}/${action}`, { params: { path: { kind } } }));
  await reload();
}

async function retry(id: string): Promise<void> {
  await unwrap(api.POST('/admin/jobs/{id}/retry', { params: { path: { id } } }));
  await reload();
}
</script>

<template>
  <PageHeader :title="words.jobs" :intro="t.intro" />
  <NodesCard />
  <PanelCard :title="t.failed" :hint="t.failedHint" flush>
    <PagedList :pages="failed">
      <template #default="{ items }">
        <DataTable v-slot="{ row }" :headings="t.failedHeadings" :rows="items">
          <td class="figure">
            {{ explainJob(row.kind).label }}
            <p class="muted small">{{ t.failures(row.failures) }}</p>
          </td>
          <td>
            <StatusTag v-if="row.dead" :label="t.dead" tone="bad" />
            <StatusTag v-else :label="t.nextTry(formatMoment(row.due_at, zoneOf()))" tone="warning" />
          </td>
          <td class="error muted small">{{ row.error }}</td>
          <td class="actions"><ActionButton :label="t.retry" :done="t.retried" :action="() => retry(row.id)" /></td>
        </DataTable>
      </template>
      <template #empty>
        <p class="none"><StatusTag :label="t.noFailures" tone="good" /></p>
      </template>
    </PagedList>
  </PanelCard>

  <PanelCard flush>
    <LoadState v-slot="{ data }" :load="kinds">
      <DataTable v-slot="{ row }" :headings="t.headings" :rows="data">
        <td>
          {{ explainJob(row.kind).label }}
          <p class="muted small">{{ explainJob(row.kind).about }}</p>
        </td>
        <td :class="row.due > 0 ? 'strong' : 'muted'">{{ row.due }}</td>
        <td :class="row.dead > 0 ? 'strong' : 'muted'">{{ row.dead }}</td>
        <td><StatusTag :label="row.paused ? t.paused : t.running" :tone="row.paused ? 'warning' : 'good'" /></td>
        <td class="actions">
          <ActionButton v-if="row.paused" type="primary" :label="t.resume" :action="() => change(row.kind, 'resume')" />
          <ActionButton
            v-else
            :label="t.pause"
            :question="t.pauseQuestion(explainJob(row.kind).label)"
            :action="() => change(row.kind, 'pause')"
          />
        </td>
      </DataTable>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.error {
  overflow-wrap: anywhere;
}

.none {
  padding: 0 22px 18px;
}
</style>
