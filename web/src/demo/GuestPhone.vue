<!-- The real guest app in a phone-sized frame, on screens with room for it beside the hardware. -->
<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { defineMessages } from '../shared/i18n';

const t = defineMessages({ title: '顾客的手机' }, { title: 'The guest’s phone' });

const frame = useTemplateRef('frame');
defineExpose({ show: (path: string) => frame.value?.setAttribute('src', path) });
</script>

<template>
  <iframe ref="frame" src="/" :title="t.title" loading="lazy" />
</template>

<style scoped>
iframe {
  position: sticky;
  top: 20px;
  flex: none;
  width: 406px;
  height: min(860px, 100vh - 40px);
  border: 8px solid var(--ink);
  border-radius: 32px;
  background: var(--paper);
  box-shadow: 0 12px 32px rgb(29 38 35 / 16%);
}

@media (max-width: 1000px) {
  iframe {
    display: none;
  }
}
</style>
