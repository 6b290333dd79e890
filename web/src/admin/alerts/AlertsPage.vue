<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useLive } from '../useLive';
import { usePages } from '../usePages';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';
import AlertItem from './AlertItem.vue';
import { t } from './alertWording';

const view = useQueryParam('view');
const alerts = usePages(
  (cursor) => unwrap(api.GET('/admin/alerts', { params: { query: { cursor, resolved: view.value === 'resolved' } } })),
  [view],
);
useLive('alert', alerts.reload);
</script>

<template>
  <PageHeader :title="words.alerts" :intro="t.intro">
    <SegmentedChoice v-model="view" :options="optionsOf({ '': t.open, resolved: t.resolved })" />
  </PageHeader>
  <PanelCard flush>
    <PagedList :pages="alerts">
      <template #default="{ items }">
        <AlertItem v-for="alert in items" :key="alert.id" :alert="alert" @changed="alerts.reload" />
      </template>
      <template #empty>
        <EmptyState v-if="view" icon="alert" :title="t.noneResolved" />
        <EmptyState v-else icon="check" :title="t.noneOpen" :hint="t.noneOpenHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>
