<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import DataTable from '../ui/DataTable.vue';
import DownloadButtons, { type TableFormat } from '../ui/DownloadButtons.vue';
import PanelCard from '../ui/PanelCard.vue';
import { t } from './importWording';

const props = defineProps<{ kind: Schemas['ImportKind'] }>();

function readTemplate(format: TableFormat) {
  const params = { path: { kind: props.kind.kind }, query: { format } };
  return api.GET('/admin/imports/{kind}/template', { params, parseAs: 'blob' });
}
</script>

<template>
  <PanelCard :title="t.prepare" :hint="t.prepareHint" flush>
    <template #action>
      <DownloadButtons :label="t.template" :file-name="t.templateName(kind.title)" :read="readTemplate" />
    </template>
    <DataTable v-slot="{ row }" :headings="t.columnHeadings" :rows="kind.columns" compact>
      <td class="figure strong heading">{{ row.title }}<span v-if="row.required" class="mark"> *</span></td>
      <td>{{ row.advice }}</td>
    </DataTable>
  </PanelCard>
</template>

<style scoped>
.heading {
  width: 180px;
}

.mark {
  color: var(--red);
}
</style>
