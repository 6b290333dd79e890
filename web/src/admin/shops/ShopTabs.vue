<script setup lang="ts">
import { collects, mayHaveSpaces } from '../lines';
import { t as safeguards } from '../safeguards/safeguardsWording';
import PageTabs from '../ui/PageTabs.vue';
import { t } from './shopWording';

defineProps<{ shopId: string }>();
</script>

<template>
  <PageTabs
    :pages="{
      [`/shops/${shopId}`]: t.basics,
      [`/shops/${shopId}/house-rules`]: t.houseRules,
      ...(mayHaveSpaces() && {
        [`/shops/${shopId}/safeguards`]: safeguards.title,
        [`/shops/${shopId}/cameras`]: safeguards.cameras,
      }),
      ...(collects() && { [`/shops/${shopId}/pickup-terms`]: t.pickupTerms }),
    }"
  />
</template>
