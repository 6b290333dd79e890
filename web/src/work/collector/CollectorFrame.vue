<!-- For the pages with nowhere to go back to, which `PageFrame` would give the staff's tabs. -->
<script setup lang="ts">
import { watchEffect } from 'vue';
import { otherLanguage, switchLanguage } from '../../shared/i18n';

const { title } = defineProps<{ title: string }>();

watchEffect(() => (document.title = title));
</script>

<template>
  <main class="stack">
    <header class="row">
      <img src="/assets/icon.svg" alt="" width="26" height="26" />
      <h1 class="grow">{{ title }}</h1>
      <button class="link" :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</button>
    </header>
    <slot />
  </main>
</template>

<style scoped>
main {
  padding: 12px 16px 24px;
}

h1 {
  font-size: 20px;
}

button {
  height: 44px;
}
</style>
