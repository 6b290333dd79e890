<script setup lang="ts">
import { NButton } from 'naive-ui';
import { otherLanguage, switchLanguage } from '../../shared/i18n';
import BrandMark from '../layout/BrandMark.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';

defineProps<{ title: string; intro?: string }>();
</script>

<template>
  <main class="stack">
    <div class="spread top">
      <BrandMark />
      <NButton text :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</NButton>
    </div>
    <PanelCard class="card">
      <PageHeader :title="title" :intro="intro" />
      <slot />
    </PanelCard>
  </main>
</template>

<style scoped>
main {
  max-width: 480px;
  margin: 0 auto;
  padding: 12vh 16px 40px;
}

.top {
  align-items: center;
}

.card {
  padding: 10px;
}
</style>
