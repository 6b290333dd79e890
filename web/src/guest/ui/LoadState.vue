<!-- Stands in for a page's content until that has loaded, or when it cannot. -->
<script setup lang="ts">
import { messageOf, problemOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import CallLink from './CallLink.vue';
import NotFound from './NotFound.vue';
import StateMessage from './StateMessage.vue';
import { VanButton, VanSkeleton } from './vant';

defineProps<{ error: unknown }>();
const emit = defineEmits<{ retry: [] }>();

const t = defineMessages(
  { loading: '加载中', failed: '加载失败', retry: '重试' },
  { loading: 'Loading', failed: 'This did not load', retry: 'Try again' },
);
</script>

<template>
  <NotFound v-if="problemOf(error)?.status === 404" />
  <StateMessage v-else-if="error" icon="alert" tone="warning" :title="t.failed" :text="messageOf(error)">
    <VanButton type="primary" @click="emit('retry')">{{ t.retry }}</VanButton>
    <CallLink />
  </StateMessage>
  <div v-else class="stack" role="progressbar" :aria-label="t.loading">
    <div v-for="card in 2" :key="card" class="card"><VanSkeleton title :row="3" /></div>
  </div>
</template>
