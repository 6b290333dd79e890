<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref } from 'vue';
import { allPages, api } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import ItemList from '../../staff/console/ItemList.vue';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';
import BillDialog from './BillDialog.vue';
import BillsPanel from './BillsPanel.vue';
import { useDiscrepancies } from './discrepancyItems';
import { t } from './financeWording';

const accounts = useLoad(() => allPages(() => api.GET('/admin/merchant-accounts')));
const view = useQueryParam('view');
const discrepancies = useDiscrepancies(() => view.value === 'resolved');
const adding = ref<'fetch' | 'upload'>();
</script>

<template>
  <PageHeader :title="words.finance" :intro="t.intro">
    <template v-if="accounts.data.value?.length">
      <NButton @click="adding = 'fetch'">{{ t.fetch }}</NButton>
      <NButton @click="adding = 'upload'">{{ t.upload }}</NButton>
    </template>
  </PageHeader>
  <LoadState v-slot="{ data }" :load="accounts">
    <PanelCard v-if="data.length === 0" flush>
      <EmptyState icon="wallet" :title="t.noAccounts" :hint="t.noAccountsHint">
        <LinkButton v-if="can('administer')" to="/services">{{ words.toServices }}</LinkButton>
      </EmptyState>
    </PanelCard>
    <template v-else>
      <PanelCard :title="t.differences" :hint="t.differencesHint" flush>
        <template #action><SegmentedChoice v-model="view" :options="optionsOf(t.views)" /></template>
        <ItemList :list="discrepancies" />
      </PanelCard>
      <BillsPanel :accounts="data" />
      <BillDialog v-if="adding" :how="adding" :accounts="data" @close="adding = undefined" />
    </template>
  </LoadState>
</template>
