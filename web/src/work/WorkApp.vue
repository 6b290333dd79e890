<script setup lang="ts">
import { token } from '../shared/api';
import { loadSite } from '../shared/site';
import { useLoad } from '../shared/useLoad';
import LoadState from './ui/LoadState.vue';

const site = useLoad(loadSite);
</script>

<template>
  <!-- Keyed, so that nothing of one person's stays on screen for the next. -->
  <LoadState :load="site"><RouterView :key="token ?? ''" /></LoadState>
</template>
