<script setup lang="ts">
import { watch, watchEffect } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { isAllowed } from '../admin/access';
import { provideOpenAlerts } from '../admin/alerts/openAlerts';
import { can } from '../admin/session';
import { asked } from '../staff/action';
import ActionSheet from './ui/ActionSheet.vue';

const route = useRoute();
const router = useRouter();
provideOpenAlerts();

watchEffect(() => isAllowed(route.meta) || void router.replace(can('view') ? '/' : '/cleaning'));
watch(
  () => route.path,
  () => (asked.value = undefined),
);
</script>

<template>
  <RouterView v-if="isAllowed(route.meta)" :key="route.path" />
  <ActionSheet v-if="asked" :action="asked" />
</template>
