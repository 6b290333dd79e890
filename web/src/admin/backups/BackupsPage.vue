<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import { words } from '../words';
import BackupList from './BackupList.vue';
import BackupSchedule from './BackupSchedule.vue';
import { t } from './backupWording';
import CheckPanel from './CheckPanel.vue';
import KeyPanel from './KeyPanel.vue';

const BUSY_POLL_MS = 1000;
const IDLE_POLL_MS = 30_000;

const readSettings = () => unwrap(api.GET('/admin/settings/backups'));
const page = useLoad(async () => ({ upkeep: await unwrap(api.GET('/admin/upkeep')), settings: await readSettings() }));

usePolling(page.reload, () => {
  const upkeep = page.data.value?.upkeep;
  return upkeep?.backing_up || upkeep?.checking ? BUSY_POLL_MS : IDLE_POLL_MS;
});
</script>

<template>
  <PageHeader :title="words.backups" :intro="t.intro" />
  <LoadState v-slot="{ data: { upkeep, settings } }" :load="page">
    <div class="stack narrow">
      <KeyPanel :upkeep="upkeep" :reload="page.reload" />
      <BackupList :upkeep="upkeep" :nightly="settings.values.nightly" :reload="page.reload" />
      <CheckPanel :upkeep="upkeep" :reload="page.reload" />
    </div>
    <BackupSchedule :settings="settings" :read-latest="readSettings" :reload="page.reload" />
  </LoadState>
</template>
