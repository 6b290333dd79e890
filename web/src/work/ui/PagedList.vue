<script setup lang="ts" generic="T">
import type { Pages } from '../../shared/usePages';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton } from '../../guest/ui/vant';
import type { Empty } from '../../staff/item';
import LoadState from './LoadState.vue';

defineProps<{ pages: Pages<T>; empty: Empty }>();
defineSlots<{ default(props: { items: T[] }): unknown }>();
</script>

<template>
  <LoadState v-slot="{ data }" :load="pages">
    <slot v-if="data.items.length > 0" :items="data.items" />
    <StateMessage v-else :icon="empty.icon" :title="empty.title" :text="empty.hint" />
    <VanButton v-if="data.next" @click="pages.showMore">{{ words.more }}</VanButton>
  </LoadState>
</template>
