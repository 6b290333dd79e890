<script setup lang="ts">
import ItemList from '../../staff/console/ItemList.vue';
import { useApprovals } from '../../staff/safeguards/approvalItems';
import { t } from '../../staff/safeguards/approvalWording';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const lists = useApprovals();
</script>

<template>
  <PageHeader :title="words.approvals" :intro="t.intro" />
  <PanelCard v-for="{ kind, list } in lists" :key="kind" :title="t.lists[kind]" flush>
    <ItemList :list="list" />
  </PanelCard>
</template>
