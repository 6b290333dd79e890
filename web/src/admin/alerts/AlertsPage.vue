<script setup lang="ts">
import { useAlerts } from '../../staff/alerts/alertItems';
import ItemList from '../../staff/console/ItemList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';
import { t } from './alertWording';

const view = useQueryParam('view');
const alerts = useAlerts(() => view.value === 'resolved', { inConsole: true });
</script>

<template>
  <PageHeader :title="words.alerts" :intro="t.intro">
    <SegmentedChoice v-model="view" :options="optionsOf({ '': t.open, resolved: t.resolved })" />
  </PageHeader>
  <PanelCard flush><ItemList :list="alerts" /></PanelCard>
</template>
