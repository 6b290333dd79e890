<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoment } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { cabinetRunBy, refreshDevices, zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { describeChannel } from './activityWording';
import { t as devices } from './deviceWording';
import { isDoor } from './drivers';

const LOW_BATTERY = 20;
const SELF_TEST_TONES = { running: 'coming', passed: 'good', failed: 'bad' } as const;

const { device } = defineProps<{ device: Schemas['Device'] }>();

const t = defineMessages(
  {
    title: '运行状况',
    never: '还没有联系过',
    selfTest: '自检',
    selfTestHint: '每晚自动进行。只询问状态，不会开门或通电。',
    results: { running: '进行中', passed: '通过', failed: '没有通过' },
    notYet: '还没有做过',
    run: '立即自检',
    replaceBattery: '请尽快更换电池',
    dead: (outputs: string) => `没有回应：${outputs}。请检查电源、网络和接线，再做一次自检。`,
    deadLock: '一扇门的锁全都故障时，门后的空间会暂停预订，门锁恢复后自动开放。',
  },
  {
    title: 'Health',
    never: 'Never',
    selfTest: 'Self-test',
    selfTestHint: 'Runs every night. It only asks, so nothing opens or switches on.',
    results: { running: 'Running', passed: 'Passed', failed: 'Failed' },
    notYet: 'Not run yet',
    run: 'Run the self-test',
    replaceBattery: 'Replace it soon',
    dead: (outputs) => `Not answering: ${outputs}. Check the power, network and wiring, then run the self-test.`,
    deadLock: 'While all of a door’s locks are dead, the spaces behind it are off sale. They return by themselves.',
  },
);

const when = (instant: string) => formatMoment(instant, zoneOf(device.shop_id));
const dead = computed(() => device.outputs.filter((output) => output.dead));
const hasSelfTest = computed(() => cabinetRunBy(device.id) || device.outputs.some(({ role }) => role !== 'speaker'));

async function runSelfTest(): Promise<void> {
  await unwrap(api.POST('/admin/devices/{id}/self-test', at(device.id)));
  await refreshDevices(device.shop_id);
}
</script>

<template>
  <PanelCard :title="t.title">
    <template v-if="hasSelfTest && device.last_seen_at" #action
      ><ActionButton :label="t.run" :action="runSelfTest"
    /></template>
    <NAlert v-if="dead.length > 0" type="error">
      <p>{{ t.dead(joinNames(dead.map(({ channel }) => describeChannel(device, channel)))) }}</p>
      <p v-if="dead.some(({ role }) => isDoor(role)) && !device.setup.offline_codes">{{ t.deadLock }}</p>
    </NAlert>
    <dl class="facts">
      <dt>{{ devices.lastSeen }}</dt>
      <dd>{{ device.last_seen_at ? when(device.last_seen_at) : t.never }}</dd>
      <template v-if="device.battery != null">
        <dt>{{ devices.battery }}</dt>
        <dd class="row">
          {{ device.battery }}%
          <StatusTag v-if="device.battery < LOW_BATTERY" :label="t.replaceBattery" tone="warning" />
        </dd>
      </template>
      <template v-if="hasSelfTest">
        <dt>{{ t.selfTest }}</dt>
        <dd class="row">
          <StatusTag
            v-if="device.self_test"
            :label="t.results[device.self_test]"
            :tone="SELF_TEST_TONES[device.self_test]"
          />
          <span v-else>{{ t.notYet }}</span>
          <span v-if="device.tested_at && device.self_test !== 'running'">{{ when(device.tested_at) }}</span>
          <span class="muted small">{{ t.selfTestHint }}</span>
        </dd>
      </template>
    </dl>
  </PanelCard>
</template>
