<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { dotted } from '../../staff/action';
import { cabinetRunBy, catalog } from '../catalog';
import { nameOf } from '../lists';
import ActionButton from '../ui/ActionButton.vue';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import DeviceActivity from './DeviceActivity.vue';
import DeviceHealth from './DeviceHealth.vue';
import DeviceOutputs from './DeviceOutputs.vue';
import { deviceStatus, t } from './deviceWording';
import { DRIVERS } from './drivers';
import { t as drivers } from './driverWording';
import IssuedSecret from './IssuedSecret.vue';
import MessageArchives from './MessageArchives.vue';
import { showSecretOf } from './secrets';
import { useLiveDevices } from './useLiveDevices';

const props = defineProps<{ record: Schemas['Device'] }>();

const renewal = defineMessages(
  { label: '重新生成密码', question: '旧密码会立即失效。把新密码填进设备之前，它无法开门或通断电。' },
  {
    label: 'Make a new password',
    question:
      'The old password stops working at once. The device cannot open doors or switch power until it has the new one.',
  },
);

useLiveDevices(() => props.record.shop_id);
const cabinet = computed(() => cabinetRunBy(props.record.id));

const intro = computed(() =>
  dotted(nameOf(catalog.shops, props.record.shop_id), drivers.models[props.record.driver].label),
);

async function renewSecret(): Promise<void> {
  showSecretOf(await unwrap(api.POST('/admin/devices/{id}/secret', at(props.record.id))));
}
</script>

<template>
  <PageHeader :title="record.name" :intro="intro" :parent="{ to: '/devices', label: words.devices }">
    <template #status><StatusTag v-bind="deviceStatus(record)" /></template>
    <ActionButton
      v-if="!record.retired && DRIVERS[record.driver].signsIn"
      size="medium"
      :label="renewal.label"
      :question="renewal.question"
      :action="renewSecret"
    />
    <LinkButton type="default" :to="`/devices/${record.id}/edit`">{{ t.edit }}</LinkButton>
  </PageHeader>
  <IssuedSecret :device-id="record.id" />
  <PanelCard v-if="cabinet" :title="t.cabinet" :hint="t.runsCabinet">
    <RouterLink :to="`/cabinets/${cabinet.id}`" class="strong">{{ cabinet.name }}</RouterLink></PanelCard
  >
  <DeviceOutputs v-if="!cabinet || record.outputs.length > 0" :device="record" />
  <DeviceHealth v-if="!record.retired" :device="record" />
  <DeviceActivity :device="record" />
  <MessageArchives :device="record" />
</template>
