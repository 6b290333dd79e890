<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import { TABLE_FORMATS, type TableFormat } from '../tableFormats';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import PanelCard from '../ui/PanelCard.vue';
import { download } from '../ui/saveFile';
import { t } from './importWording';

const props = defineProps<{ kind: Schemas['ImportKind'] }>();

function saveTemplate(format: TableFormat): Promise<void> {
  const params = { path: { kind: props.kind.kind }, query: { format } };
  const file = api.GET('/admin/imports/{kind}/template', { params, parseAs: 'blob' });
  return download(file, `${t.templateName(props.kind.title)}.${format}`);
}
</script>

<template>
  <PanelCard :title="t.prepare" :hint="t.prepareHint" flush>
    <template #action>
      <div class="buttons">
        <ActionButton
          v-for="(name, format) in TABLE_FORMATS"
          :key="format"
          :label="t.template(name)"
          :action="() => saveTemplate(format)"
        />
      </div>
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
