<script setup lang="ts" generic="T">
import { NAlert, NButton, NSpin } from 'naive-ui';
import { messageOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Load } from '../../shared/useLoad';
import { words } from '../words';
import EmptyState from './EmptyState.vue';

defineProps<{ load: Load<T> }>();
defineSlots<{ default(props: { data: T }): unknown }>();

const t = defineMessages(
  { failed: '没能加载', stale: '以下内容可能不是最新的。' },
  { failed: 'This could not be loaded', stale: 'What you see may be out of date.' },
);
</script>

<template>
  <template v-if="load.data.value !== undefined">
    <NAlert v-if="load.error.value" type="warning">{{ messageOf(load.error.value) }} {{ t.stale }}</NAlert>
    <slot :data="load.data.value" />
  </template>
  <EmptyState v-else-if="load.error.value" icon="alert" :title="t.failed" :hint="messageOf(load.error.value)">
    <NButton :loading="load.loading.value" @click="load.reload">{{ words.retry }}</NButton>
  </EmptyState>
  <div v-else class="waiting" aria-busy="true"><NSpin /></div>
</template>

<style scoped>
.waiting {
  padding: 64px;
  text-align: center;
}
</style>
