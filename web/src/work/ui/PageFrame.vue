<script setup lang="ts">
import { watchEffect } from 'vue';
import { t as timeline } from '../../admin/home/timelineWording';
import { words } from '../../admin/words';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { pushConnected } from '../../shared/push';
import TabBar from './TabBar.vue';
import { useBack } from './useBack';

/** `parent` is where Back leads when the page was opened directly. A page without one is a tab. */
const { title, parent } = defineProps<{ title: string; parent?: string }>();
const goBack = useBack();

const t = defineMessages({ back: '返回' }, { back: 'Back' });

watchEffect(() => (document.title = `${title} · ${words.product}`));
</script>

<template>
  <header>
    <button v-if="parent" :aria-label="t.back" @click="goBack(parent)"><LineIcon name="back" /></button>
    <h1 class="grow">{{ title }}</h1>
    <slot name="status" />
    <span v-if="!pushConnected" class="muted">{{ timeline.reconnecting }}</span>
  </header>
  <main class="stack"><slot /></main>
  <TabBar v-if="!parent" />
</template>

<style scoped>
header {
  position: sticky;
  top: 0;
  z-index: 2;
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 56px;
  padding: 0 16px;
  background: var(--paper);
}

h1 {
  font-size: 20px;
}

button {
  display: flex;
  margin: 0 -8px 0 -14px;
  padding: 12px;
}

main {
  padding: 0 16px 24px;
}
</style>
