<script setup lang="ts">
import { NButton } from 'naive-ui';
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoment } from '../../shared/time';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { t } from './backupWording';

const props = defineProps<{ upkeep: Schemas['Upkeep']; reload: () => Promise<void> }>();

async function start(): Promise<void> {
  await unwrap(api.POST('/admin/upkeep/check'));
  await props.reload();
}
</script>

<template>
  <PanelCard :title="t.check.title" :hint="t.check.hint">
    <template #action>
      <NButton v-if="upkeep.checking" size="small" loading>{{ t.check.running }}</NButton>
      <ActionButton v-else :label="t.check.start" :action="start" />
    </template>
    <div class="row">
      <StatusTag v-if="!upkeep.checked_at" :label="t.check.never" tone="quiet" />
      <template v-else>
        <StatusTag v-if="upkeep.violations.length" :label="t.check.failed" tone="bad" />
        <StatusTag v-else :label="t.check.passed" tone="good" />
        <span class="muted small">{{ t.check.at(formatMoment(upkeep.checked_at, zoneOf())) }}</span>
      </template>
    </div>
    <p v-if="upkeep.violations.length">{{ t.check.advice }}</p>
    <div v-for="{ promise, records, detail } in upkeep.violations" :key="detail">
      <p class="strong">{{ t.check.promises[promise - 1] }}{{ t.check.records(records) }}</p>
      <TechnicalDetails :text="detail" />
    </div>
  </PanelCard>
</template>
