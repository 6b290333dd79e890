<script setup lang="ts">
import PageTabs from '../ui/PageTabs.vue';
import { t } from './shopWording';

defineProps<{ shopId: string }>();
</script>

<template>
  <PageTabs :pages="{ [`/shops/${shopId}`]: t.basics, [`/shops/${shopId}/house-rules`]: t.houseRules }" />
</template>
