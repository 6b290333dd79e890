<script setup lang="ts">
import { useMessage } from 'naive-ui';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { describeCabinetMessage } from '../../staff/lending/cabinetMessages';
import { cabinetRunBy, zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { useLive } from '../useLive';
import { wordFor, words } from '../words';
import { commandStatus, describeChannel, t } from './activityWording';
import { DEVICE_POLL_MS } from './useLiveDevices';

const props = defineProps<{ device: Schemas['Device'] }>();

const page = (cursor?: string) => ({ params: { path: { id: props.device.id }, query: { cursor, limit: 10 } } });
const commands = usePages((cursor) => unwrap(api.GET('/admin/devices/{id}/commands', page(cursor))));
const messages = usePages((cursor) => unwrap(api.GET('/admin/devices/{id}/messages', page(cursor))));
useLive('board', () => Promise.all([commands.reload(), messages.reload()]), DEVICE_POLL_MS);

const when = (instant: string) => formatDateTime(instant, zoneOf(props.device.shop_id));

const toast = useMessage();
const rawOf = ({ topic, payload, error }: Schemas['DeviceMessage']) => [topic, payload, error].join('\n').trim();

async function replay(id: string): Promise<void> {
  const { error } = await unwrap(api.POST('/admin/device-messages/{id}/replay', at(id)));
  if (error) toast.warning(t.stillNotApplied);
  else toast.success(t.replayed);
  await messages.reload();
}
</script>

<template>
  <div class="activity">
    <PanelCard :title="t.commands" flush>
      <PagedList :pages="commands">
        <template #default="{ items }">
          <DataTable v-slot="{ row }" :headings="[words.time, t.what, t.result]" :rows="items">
            <td class="muted figure">{{ when(row.asked_at) }}</td>
            <td>
              {{ wordFor(t.actions, row.action, t.otherCommand) }}
              <StatusTag v-if="row.is_test" :label="t.test" tone="quiet" />
              <RouterLink v-if="row.order_id" :to="`/orders/${row.order_id}`" class="small">{{ t.order }}</RouterLink>
              <p class="muted small">{{ describeChannel(device, row.channel) }}</p>
            </td>
            <td>
              <StatusTag v-bind="commandStatus(row)" :title="row.error" />
              <p v-if="row.attempts > 1" class="muted small">{{ t.attempts(row.attempts) }}</p>
            </td>
          </DataTable>
        </template>
        <template #empty><EmptyState icon="plug" :title="t.noCommands" /></template>
      </PagedList>
    </PanelCard>

    <PanelCard :title="t.messages" flush>
      <PagedList :pages="messages">
        <template #default="{ items }">
          <DataTable v-slot="{ row }" :headings="[words.time, t.what, '']" :rows="items">
            <td class="muted figure">{{ when(row.received_at) }}</td>
            <td>
              {{ cabinetRunBy(device.id) ? describeCabinetMessage(row) : wordFor(t.kinds, row.kind, t.otherMessage) }}
              <StatusTag v-if="row.error" :label="t.notApplied" tone="warning" />
              <p class="muted small">{{ describeChannel(device, row.channel) }}</p>
              <TechnicalDetails class="raw" :summary="t.raw" :text="rawOf(row)" />
            </td>
            <td class="actions"><ActionButton v-if="row.error" :label="t.replay" :action="() => replay(row.id)" /></td>
          </DataTable>
        </template>
        <template #empty><EmptyState icon="plug" :title="t.noMessages" /></template>
      </PagedList>
    </PanelCard>
  </div>
</template>

<style scoped>
.activity {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}

.raw {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
