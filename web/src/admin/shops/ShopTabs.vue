<script setup lang="ts">
import { collects } from '../catalog';
import PageTabs from '../ui/PageTabs.vue';
import { t } from './shopWording';

defineProps<{ shopId: string }>();
</script>

<template>
  <PageTabs
    :pages="{
      [`/shops/${shopId}`]: t.basics,
      [`/shops/${shopId}/house-rules`]: t.houseRules,
      ...(collects() && { [`/shops/${shopId}/pickup-terms`]: t.pickupTerms }),
    }"
  />
</template>
