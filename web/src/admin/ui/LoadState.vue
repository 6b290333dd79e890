<script setup lang="ts" generic="T">
import { NAlert, NButton, NSkeleton } from 'naive-ui';
import { messageOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { loadWords } from '../../shared/loadWording';
import type { Load } from '../../shared/useLoad';
import EmptyState from './EmptyState.vue';

defineProps<{ load: Load<T> }>();
defineSlots<{ default(props: { data: T }): unknown }>();

const t = defineMessages({ stale: '以下内容可能不是最新的。' }, { stale: 'What you see may be out of date.' });
</script>

<template>
  <template v-if="load.data.value !== undefined">
    <NAlert v-if="load.error.value" type="warning">{{ messageOf(load.error.value) }} {{ t.stale }}</NAlert>
    <slot :data="load.data.value" />
  </template>
  <EmptyState
    v-else-if="load.error.value"
    icon="alert"
    tone="warning"
    :title="loadWords.failed"
    :hint="messageOf(load.error.value)"
  >
    <NButton :loading="load.loading.value" @click="load.reload">{{ loadWords.retry }}</NButton>
  </EmptyState>
  <div v-else class="waiting" role="progressbar" :aria-label="loadWords.loading">
    <NSkeleton text width="40%" /><NSkeleton text :repeat="3" />
  </div>
</template>

<style scoped>
.waiting {
  display: grid;
  gap: 14px;
  padding: 22px;
}
</style>
