<script setup lang="ts">
import ItemList from '../../staff/console/ItemList.vue';
import { useRequests } from '../../staff/requests/requestItems';
import { t } from '../../staff/requests/requestWording';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';

const view = useQueryParam('view');
const lists = useRequests(() => view.value);
</script>

<template>
  <PageHeader :title="words.requests" :intro="t.intro">
    <SegmentedChoice v-model="view" :options="optionsOf(t.views)" />
  </PageHeader>
  <PanelCard v-for="{ kind, list } in lists" :key="kind" :title="t[kind]" flush><ItemList :list="list" /></PanelCard>
</template>
