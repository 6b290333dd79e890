<script setup lang="ts" generic="T">
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton, VanSkeleton } from '../../guest/ui/vant';
import { messageOf } from '../../shared/api';
import { loadWords } from '../../shared/loadWording';
import type { Load } from '../../shared/useLoad';

defineProps<{ load: Load<T> }>();
defineSlots<{ default(props: { data: T }): unknown }>();
</script>

<template>
  <template v-if="load.data.value !== undefined">
    <NoticeBox v-if="load.error.value" tone="warning">{{ messageOf(load.error.value) }}</NoticeBox>
    <slot :data="load.data.value" />
  </template>
  <StateMessage
    v-else-if="load.error.value"
    icon="alert"
    tone="warning"
    :title="loadWords.failed"
    :text="messageOf(load.error.value)"
  >
    <VanButton type="primary" :loading="load.loading.value" @click="load.reload">{{ loadWords.retry }}</VanButton>
  </StateMessage>
  <div v-else class="card" role="progressbar" :aria-label="loadWords.loading"><VanSkeleton title :row="3" /></div>
</template>
