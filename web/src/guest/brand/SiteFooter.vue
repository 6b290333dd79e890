<script setup lang="ts">
import { computed } from 'vue';
import { site } from '../../shared/site';
import { inMiniProgram } from '../wechat/scene';
import { legalDocuments, legalTitles } from './legal';

const icpNumber = computed(() => site.value?.brand.icp_number);
/** A mini-program may open no site but its own. */
const register = inMiniProgram ? undefined : 'https://beian.miit.gov.cn/';
</script>

<template>
  <footer v-if="icpNumber || legalDocuments.length > 0" class="muted">
    <RouterLink v-for="name in legalDocuments" :key="name" :to="`/${name}`">{{ legalTitles[name] }}</RouterLink>
    <a v-if="icpNumber" :href="register" target="_blank" rel="noopener">{{ icpNumber }}</a>
  </footer>
</template>

<style scoped>
footer {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  padding: 0 16px 16px;
}

a {
  padding: 6px 8px;
  font-size: 12px;
}
</style>
