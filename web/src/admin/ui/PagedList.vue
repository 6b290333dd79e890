<script setup lang="ts" generic="T">
import { NButton } from 'naive-ui';
import type { Pages } from '../../shared/usePages';
import { words } from '../words';
import LoadState from './LoadState.vue';

defineProps<{ pages: Pages<T> }>();
defineSlots<{ default(props: { items: T[] }): unknown; empty?(): unknown }>();
</script>

<template>
  <LoadState v-slot="{ data }" :load="pages">
    <slot v-if="data.items.length > 0" :items="data.items" />
    <slot v-else name="empty" />
    <div v-if="data.next" class="more">
      <NButton text type="primary" @click="pages.showMore">{{ words.more }}</NButton>
    </div>
  </LoadState>
</template>

<style scoped>
.more {
  padding: 14px;
  border-top: 1px solid var(--line);
  text-align: center;
}
</style>
