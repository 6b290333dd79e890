<!-- The same slip for the collector who sends it and the household that answers it. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { formatPerKilogram, formatWeight } from '../../shared/pickupWording';
import PhotoGrid from '../ui/PhotoGrid.vue';
import AmountRow from '../ui/AmountRow.vue';

const { items } = defineProps<{ items: Schemas['WeighedItem'][]; totalLabel: string }>();

const total = computed(() => items.reduce((sum, { amount }) => sum + amount, 0));
const photos = computed(() => [...new Set(items.flatMap(({ photo }) => photo ?? []))]);
</script>

<template>
  <dl>
    <AmountRow v-for="(item, index) in items" :key="index" :label="item.name" :amount="item.amount">
      {{ formatWeight(item.grams) }} × {{ formatPerKilogram(item.price_per_kg) }}
    </AmountRow>
    <AmountRow :label="totalLabel" :amount="total" strong />
  </dl>
  <PhotoGrid v-if="photos.length > 0" :photos />
</template>
