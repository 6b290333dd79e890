<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import CopyLine from '../ui/CopyLine.vue';
import LoadNotice from '../ui/LoadNotice.vue';

const { orderId } = defineProps<{ orderId: string }>();

const t = defineMessages(
  { name: '网络名称', password: '密码', open: '无需密码，直接连接。' },
  { name: 'Network', password: 'Password', open: 'It needs no password.' },
);

const { data: wifi, error, reload } = useLoad(() => unwrap(api.GET('/orders/{id}/wifi', at(orderId))));
</script>

<template>
  <LoadNotice v-if="!wifi" :error="error" @retry="reload" />
  <template v-else>
    <CopyLine :label="t.name" :text="wifi.name" />
    <CopyLine v-if="wifi.password" :label="t.password" :text="wifi.password" />
    <p v-else class="muted">{{ t.open }}</p>
  </template>
</template>
