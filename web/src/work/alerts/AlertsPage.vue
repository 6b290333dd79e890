<script setup lang="ts">
import { t } from '../../admin/alerts/alertWording';
import { mayHaveSpaces } from '../../admin/lines';
import { can } from '../../admin/session';
import { useQueryParam } from '../../admin/useQueryParam';
import { words } from '../../admin/words';
import LinkRow from '../../guest/ui/LinkRow.vue';
import { useAlerts } from '../../staff/alerts/alertItems';
import ItemList from '../ui/ItemList.vue';
import PageFrame from '../ui/PageFrame.vue';
import ViewChoice from '../ui/ViewChoice.vue';

const view = useQueryParam('view');
const alerts = useAlerts(() => view.value === 'resolved');
</script>

<template>
  <PageFrame :title="words.alerts">
    <LinkRow v-if="can('operate') && mayHaveSpaces()" to="/approvals" icon="shield" :label="words.approvals" />
    <LinkRow to="/requests" icon="refund" :label="words.requests" />
    <ViewChoice v-model="view" :views="{ '': t.open, resolved: t.resolved }" />
    <ItemList :list="alerts" />
  </PageFrame>
</template>
