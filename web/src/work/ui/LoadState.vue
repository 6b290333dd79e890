<script setup lang="ts" generic="T">
import { words } from '../../admin/words';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton, VanSkeleton } from '../../guest/ui/vant';
import { messageOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Load } from '../../shared/useLoad';

defineProps<{ load: Load<T> }>();
defineSlots<{ default(props: { data: T }): unknown }>();

const t = defineMessages({ failed: '没能加载' }, { failed: 'This could not be loaded' });
</script>

<template>
  <template v-if="load.data.value !== undefined">
    <NoticeBox v-if="load.error.value" tone="warning">{{ messageOf(load.error.value) }}</NoticeBox>
    <slot :data="load.data.value" />
  </template>
  <StateMessage v-else-if="load.error.value" icon="alert" :title="t.failed" :text="messageOf(load.error.value)">
    <VanButton type="primary" :loading="load.loading.value" @click="load.reload">{{ words.retry }}</VanButton>
  </StateMessage>
  <div v-else class="card" aria-busy="true"><VanSkeleton title :row="3" /></div>
</template>
