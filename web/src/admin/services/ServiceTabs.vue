<script setup lang="ts">
import PageTabs from '../ui/PageTabs.vue';
import { t } from './serviceWording';
</script>

<template>
  <PageTabs :pages="{ '/services': t.accounts, '/services/deliveries': t.deliveries }" />
</template>
