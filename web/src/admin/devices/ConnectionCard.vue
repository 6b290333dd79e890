<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { isOnlyThisComputer } from '../address';
import CopyButton from '../ui/CopyButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const props = defineProps<{ deviceId: string; secret: string }>();
defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    title: '连接设置',
    hint: '把这些填进设备的 MQTT 设置里。连上后，本页会显示“在线”。',
    once: '密码只显示这一次，请现在填好或妥善保存。丢了可以重新生成。',
    host: '服务器地址',
    localHost: '设备连不上这个本机地址，请改填这台电脑在店内网络里的地址。',
    localBroker: '服务器目前只接受本机的设备连接。请安装系统的人在启动命令里加上：',
    port: '端口',
    clientId: '客户端 ID',
    done: '我已保存',
  },
  {
    title: 'Connection settings',
    hint: 'Type these into the device’s MQTT settings. Once it connects, this page shows it online.',
    once: 'The password is shown only this once. Enter it or keep it safe now. If it is lost, make a new one.',
    host: 'Server',
    localHost: 'A device cannot reach this address. Give it this computer’s address on the shop’s network instead.',
    localBroker: 'The server accepts devices only from its own computer. Ask whoever installed it to start it with:',
    port: 'Port',
    clientId: 'Client ID',
    done: 'I have saved them',
  },
);

// The secret must show even if the port cannot be fetched, so the card does not wait for it.
const { data: gateway, error, reload } = useLoad(() => unwrap(api.GET('/admin/gateway')));

const settings = () => [
  { label: t.host, value: location.hostname, note: isOnlyThisComputer() ? t.localHost : undefined },
  { label: t.port, value: String(gateway.value?.mqtt_port ?? '') },
  { label: t.clientId, value: props.deviceId },
  { label: words.username, value: props.deviceId },
  { label: words.password, value: props.secret },
];
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <NAlert type="warning">{{ t.once }}</NAlert>
    <dl class="facts">
      <template v-for="{ label, value, note } in settings()" :key="label">
        <dt>{{ label }}</dt>
        <dd class="row">
          <template v-if="value">
            <code>{{ value }}</code>
            <CopyButton :text="value" />
          </template>
          <NButton v-else-if="error" size="small" @click="reload">{{ words.retry }}</NButton>
          <span v-if="note" class="muted small">{{ note }}</span>
        </dd>
      </template>
    </dl>
    <p v-if="gateway?.mqtt_local_only" class="muted">
      {{ t.localBroker }} <code>--mqtt-listen 0.0.0.0:{{ gateway.mqtt_port }}</code>
    </p>
    <div>
      <NButton type="primary" @click="$emit('done')">{{ t.done }}</NButton>
    </div>
  </PanelCard>
</template>

<style scoped>
code {
  padding: 4px 10px;
  border-radius: 6px;
  background: var(--paper);
}
</style>
