<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { loadWords } from '../../shared/loadWording';
import { useLoad } from '../../shared/useLoad';
import { isOnlyThisComputer } from '../address';
import { cabinetRunBy } from '../catalog';
import SwitchField from '../form/SwitchField.vue';
import TextField from '../form/TextField.vue';
import CopyBlock from '../ui/CopyBlock.vue';
import CopyButton from '../ui/CopyButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import BridgeCommand from './BridgeCommand.vue';
import { instructionsFor } from './connectionSettings';
import { t } from './connectionWording';
import { DRIVERS } from './drivers';

const { device, secret } = defineProps<{ device: Schemas['Device']; secret: string }>();
defineEmits<{ done: [] }>();

const { data: gateway, error, reload } = useLoad(() => unwrap(api.GET('/admin/gateway')));

const usesMqtt = computed(() => DRIVERS[device.driver].signsIn === 'mqtt');
const usualHost = computed(() => gateway.value?.mqtt_host ?? location.hostname);
const typedHost = ref('');
// Tasmota's stock builds for the cheapest relays have no TLS.
const wantsTls = ref(device.driver !== 'tasmota');
const hasOnlyTls = computed(() => gateway.value?.mqtt_tls_port === gateway.value?.mqtt_port);

const login = computed(() => {
  if (!gateway.value) return undefined;
  const tlsPort = wantsTls.value || hasOnlyTls.value ? gateway.value.mqtt_tls_port : undefined;
  const host = typedHost.value.trim() || usualHost.value;
  return { host, port: tlsPort ?? gateway.value.mqtt_port, tls: !!tlsPort, id: device.id, secret, topic: device.topic };
});
const instructions = computed(() => login.value && instructionsFor(device.driver, login.value));
// The secret must show even if the port cannot be fetched.
const fields = computed(() => (instructions.value ? instructions.value.fields : [[words.password, secret] as const]));

const usedChannels = computed(() =>
  Math.max(cabinetRunBy(device.id)?.cells ?? 1, ...device.outputs.map(({ channel }) => channel)),
);
</script>

<template>
  <PanelCard :title="t.title" :hint="instructions?.how">
    <NAlert type="warning">{{ t.once }}</NAlert>
    <p v-if="error" class="row muted">
      {{ messageOf(error) }} <NButton size="small" @click="reload">{{ loadWords.retry }}</NButton>
    </p>
    <div v-if="usesMqtt && gateway" class="stack narrow choices">
      <TextField
        v-if="isOnlyThisComputer(usualHost)"
        v-model="typedHost"
        v-bind="t.localHost"
        class="beside"
        placeholder="192.168.…"
      />
      <SwitchField v-if="gateway.mqtt_tls_port && !hasOnlyTls" v-model="wantsTls" v-bind="t.tls" />
    </div>
    <CopyBlock v-if="instructions?.text" :text="instructions.text" />
    <dl v-else class="facts">
      <template v-for="[label, value] in fields" :key="label">
        <dt>{{ label }}</dt>
        <dd class="row">
          <code>{{ value }}</code>
          <CopyButton :text="value" />
        </dd>
      </template>
    </dl>
    <BridgeCommand v-if="login && device.driver === 'wuren'" :login="login" :used-channels="usedChannels" />
    <p v-if="usesMqtt && gateway?.mqtt_local_only" class="muted">
      {{ t.localBroker }} <code>--mqtt-listen 0.0.0.0:{{ gateway.mqtt_port }}</code>
    </p>
    <div class="row">
      <NButton type="primary" @click="$emit('done')">{{ t.done }}</NButton>
      <StatusTag
        role="status"
        :label="device.online ? t.connected : t.waiting"
        :tone="device.online ? 'good' : 'quiet'"
      />
    </div>
  </PanelCard>
</template>

<style scoped>
code {
  padding: 4px 10px;
  border-radius: 6px;
  background: var(--paper);
}

.choices:empty {
  display: none;
}
</style>
