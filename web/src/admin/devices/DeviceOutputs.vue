<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { roleName } from '../../shared/vocabulary';
import { dotted } from '../../staff/action';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import type { Status } from '../ui/tone';
import { words } from '../words';
import { servedSpaces, t } from './deviceWording';
import { isDoor } from './drivers';
import { isUnanswered, useOutputTests } from './useOutputTests';

const props = defineProps<{ device: Schemas['Device'] }>();

const states = defineMessages(
  {
    on: '已通电',
    off: '已断电',
    switchingOn: '应通电，等待设备确认',
    switchingOff: '应断电，等待设备确认',
    open: '门开着',
    closed: '门关着',
    present: '有人',
    absent: '没有人',
    dead: '故障',
  },
  {
    on: 'On',
    off: 'Off',
    switchingOn: 'Should be on, not yet confirmed',
    switchingOff: 'Should be off, not yet confirmed',
    open: 'Open',
    closed: 'Closed',
    present: 'Somebody is there',
    absent: 'Nobody is there',
    dead: 'Dead',
  },
);

const testing = defineMessages(
  {
    label: '测试',
    hint: '测试会开一次门、通电 3 秒或播报一句话。请到现场看看是否真的动作了。',
    doorQuestion: '这会真的开锁。请确认门边有人，测完把门关好。',
    waiting: '等待设备回应…',
    confirmed: '设备已确认',
    failed: '没有成功，请检查连接和第几路',
    unknown: '没有回应，请检查电源和网络',
    spoken: '已发出，请听一下有没有播报',
  },
  {
    label: 'Test',
    hint: 'A test unlocks a door, switches on for 3 seconds, or speaks. Watch that it really happens.',
    doorQuestion: 'This really unlocks the door. Have somebody there to shut it again.',
    waiting: 'Waiting for its answer…',
    confirmed: 'The device confirmed it',
    failed: 'It failed. Check its connection and the channel.',
    unknown: 'No answer. Check its power and network.',
    spoken: 'Sent. Listen for it.',
  },
);

const { tests, test } = useOutputTests(props.device.id);

function stateOf({ dead, wanted_on, on, open }: Schemas['Output']): Status | undefined {
  if (dead) return { label: states.dead, tone: 'bad' };
  if (wanted_on != null && wanted_on !== on) {
    return { label: wanted_on ? states.switchingOn : states.switchingOff, tone: 'warning' };
  }
  if (on != null) return on ? { label: states.on, tone: 'good' } : { label: states.off, tone: 'quiet' };
  if (open != null) return open ? { label: states.open, tone: 'coming' } : { label: states.closed, tone: 'quiet' };
  return undefined;
}

function readingsOf({ watts, present, battery }: Schemas['Output']): string {
  return dotted(
    !!watts && `${Math.round(watts)} W`,
    present != null && (present ? states.present : states.absent),
    battery != null && `${t.battery} ${battery}%`,
  );
}

function resultOf(command: Schemas['Command']): Status {
  if (command.state === 'confirmed') return { label: testing.confirmed, tone: 'good' };
  if (command.state === 'failed') return { label: testing.failed, tone: 'bad' };
  // Such a speaker never answers.
  if (props.device.driver === 'mqtt_speaker' && props.device.online) return { label: testing.spoken, tone: 'coming' };
  return isUnanswered(command)
    ? { label: testing.waiting, tone: 'quiet' }
    : { label: testing.unknown, tone: 'warning' };
}

const rows = computed(() =>
  props.device.outputs.map((output) => ({
    id: String(output.channel),
    output,
    state: stateOf(output),
    readings: readingsOf(output),
    tested: tests.get(output.channel),
  })),
);
</script>

<template>
  <PanelCard :title="t.outputs" :hint="rows.length > 0 && !device.retired ? testing.hint : undefined" flush>
    <EmptyState v-if="rows.length === 0" icon="plug" :title="t.noOutputs" />
    <DataTable v-else v-slot="{ row }" :headings="[t.channel, t.role, t.serves, words.status, '']" :rows="rows">
      <td>
        {{ t.channelName(row.output.channel) }} <span class="muted">{{ row.output.name }}</span>
      </td>
      <td>{{ roleName(row.output.role) }}</td>
      <td>{{ servedSpaces(row.output) }}</td>
      <td>
        <span class="row">
          <StatusTag v-if="row.state" v-bind="row.state" />
          <span v-if="row.readings || !row.state" class="muted figure">{{ row.readings || '—' }}</span>
        </span>
      </td>
      <td class="test">
        <span v-if="!device.retired" class="row">
          <StatusTag v-if="row.tested" role="status" v-bind="resultOf(row.tested)" />
          <ActionButton
            :label="testing.label"
            :question="isDoor(row.output.role) ? testing.doorQuestion : undefined"
            :action="() => test(row.output.channel)"
          />
        </span>
        <TechnicalDetails v-if="row.tested?.error" :text="row.tested.error" />
      </td>
    </DataTable>
  </PanelCard>
</template>

<style scoped>
.test {
  width: 36%;
}

.test .row {
  justify-content: flex-end;
}
</style>
