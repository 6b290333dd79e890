<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoment } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { zoneOf } from '../catalog';
import DataTable from '../ui/DataTable.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useLive } from '../useLive';

const POLL_MS = 3000;

const t = defineMessages(
  {
    title: '集群节点',
    hint: '每个节点都能接待顾客、执行任务，其中一个负责和设备通信。失联的节点几秒后会从这里消失。',
    headings: ['节点', '版本', '加入时间', '状态'],
    leader: '负责设备',
    ready: '正常',
    notReady: '未连上 MQTT 服务器，或正在停止',
  },
  {
    title: 'Nodes',
    hint: 'Each serves guests and runs jobs, and one speaks to the devices. A node that is lost leaves this list in seconds.',
    headings: ['Node', 'Version', 'Joined', 'Status'],
    leader: 'Speaks to devices',
    ready: 'Ready',
    notReady: 'No MQTT broker, or stopping',
  },
);

const { data: nodes, reload } = useLoad(async () => (await unwrap(api.GET('/admin/nodes'))).items);
useLive('alert', reload, POLL_MS);
</script>

<template>
  <PanelCard v-if="nodes?.length" :title="t.title" :hint="t.hint" flush>
    <DataTable v-slot="{ row }" :headings="t.headings" :rows="nodes">
      <td>
        {{ row.name }}
        <p v-if="row.leader" class="muted small">{{ t.leader }}</p>
      </td>
      <td>{{ row.version }}</td>
      <td>{{ formatMoment(row.joined_at, zoneOf()) }}</td>
      <td><StatusTag :label="row.ready ? t.ready : t.notReady" :tone="row.ready ? 'good' : 'warning'" /></td>
    </DataTable>
  </PanelCard>
</template>
