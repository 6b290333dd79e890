<!-- A device's old messages, once there are any. -->
<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { localDate } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import { saveFile } from '../ui/saveFile';
import { words } from '../words';

const { device } = defineProps<{ device: Schemas['Device'] }>();

const t = defineMessages(
  {
    title: '已归档的消息',
    hint: '较早的消息会打包保存，可以下载后交给技术人员。',
    messages: (count: number) => `${count} 条消息`,
    download: '下载',
  },
  {
    title: 'Archived messages',
    hint: 'Older messages are packed into files, which a technician can read.',
    messages: (count) => plural(count, 'message'),
    download: 'Download',
  },
);

const archives = usePages((cursor) =>
  unwrap(
    api.GET('/admin/devices/{id}/archives', { params: { path: { id: device.id }, query: { cursor, limit: 10 } } }),
  ),
);
const dayOf = (instant: string) => localDate(instant, zoneOf(device.shop_id));

async function download({ id, first_at }: Schemas['MessageArchive']): Promise<void> {
  const file = await unwrap(api.GET('/admin/message-archives/{id}', { ...at(id), parseAs: 'blob' }));
  saveFile(file, `${device.name} ${dayOf(first_at)}.jsonl.gz`);
}
</script>

<template>
  <PanelCard v-if="archives.data.value?.items.length || archives.error.value" :title="t.title" :hint="t.hint" flush>
    <PagedList v-slot="{ items }" :pages="archives">
      <DataTable v-slot="{ row }" :headings="[words.time, '', '']" :rows="items">
        <td class="figure">{{ dayOf(row.first_at) }} – {{ dayOf(row.last_at) }}</td>
        <td class="muted">{{ t.messages(row.messages) }}</td>
        <td class="actions"><ActionButton :label="t.download" :action="() => download(row)" /></td>
      </DataTable>
    </PagedList>
  </PanelCard>
</template>
