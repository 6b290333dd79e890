<script setup lang="ts">
import ItemList from '../../staff/console/ItemList.vue';
import type { Desk } from '../../staff/lending/desks';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';
import LendingTabs from './LendingTabs.vue';

const { desk } = defineProps<{ desk: Desk }>();
const section = desk.path.startsWith('/titles') ? 'titles' : 'loans';
const view = useQueryParam('view');
const list = desk.useList(() => view.value);
</script>

<template>
  <PageHeader :title="words[section]">
    <SegmentedChoice v-if="desk.views" v-model="view" :options="optionsOf(desk.views())" />
  </PageHeader>
  <LendingTabs :section="section" />
  <p class="muted">{{ desk.intro() }}</p>
  <PanelCard flush><ItemList :list="list" /></PanelCard>
</template>
