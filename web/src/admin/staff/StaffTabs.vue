<script setup lang="ts">
import PageTabs from '../ui/PageTabs.vue';
import { t } from './staffWording';
</script>

<template>
  <PageTabs :pages="{ '/staff': t.accounts, '/staff/log': t.log }" />
</template>
