<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { roleName } from '../../shared/vocabulary';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Status } from '../ui/tone';
import { words } from '../words';
import { servedSpaces, t } from './deviceWording';

const props = defineProps<{ device: Schemas['Device'] }>();

const states = defineMessages(
  {
    on: '已通电',
    off: '已断电',
    switchingOn: '应通电，等待设备确认',
    switchingOff: '应断电，等待设备确认',
    open: '门开着',
    closed: '门关着',
  },
  {
    on: 'On',
    off: 'Off',
    switchingOn: 'Should be on, not yet confirmed',
    switchingOff: 'Should be off, not yet confirmed',
    open: 'Open',
    closed: 'Closed',
  },
);

function stateOf({ wanted_on, on, open }: Schemas['Output']): Status | undefined {
  if (wanted_on != null && wanted_on !== on) {
    return { label: wanted_on ? states.switchingOn : states.switchingOff, tone: 'warning' };
  }
  if (on != null) return on ? { label: states.on, tone: 'good' } : { label: states.off, tone: 'quiet' };
  if (open != null) return open ? { label: states.open, tone: 'coming' } : { label: states.closed, tone: 'quiet' };
  return undefined;
}

const rows = computed(() =>
  props.device.outputs.map((output) => ({ id: String(output.channel), output, state: stateOf(output) })),
);
</script>

<template>
  <PanelCard :title="t.outputs" flush>
    <EmptyState v-if="rows.length === 0" icon="plug" :title="t.noOutputs" />
    <DataTable v-else v-slot="{ row }" :headings="[t.channel, t.role, t.serves, words.status]" :rows="rows">
      <td>{{ t.channelName(row.output.channel) }}</td>
      <td>{{ roleName(row.output.role) }}</td>
      <td>{{ servedSpaces(row.output) }}</td>
      <td>
        <span class="row">
          <StatusTag v-if="row.state" v-bind="row.state" />
          <span v-else class="muted">—</span>
          <span v-if="row.output.watts" class="muted figure">{{ Math.round(row.output.watts) }} W</span>
        </span>
      </td>
    </DataTable>
  </PanelCard>
</template>
