<script setup lang="ts" generic="T">
import type { Pages } from '../../shared/usePages';
import LoadState from './LoadState.vue';
import ShowMore from './ShowMore.vue';

defineProps<{ pages: Pages<T> }>();
defineSlots<{ default(props: { items: T[] }): unknown; empty?(): unknown }>();
</script>

<template>
  <LoadState v-slot="{ data }" :load="pages">
    <slot v-if="data.items.length > 0" :items="data.items" />
    <slot v-else name="empty" />
    <ShowMore v-if="data.next" @more="pages.showMore" />
  </LoadState>
</template>
