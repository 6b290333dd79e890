<script setup lang="ts">
import type { Item } from '../../staff/item';
import ItemSummary from '../../staff/ItemSummary.vue';
import ActionButtons from './ActionButtons.vue';
import PhotoGrid from '../../guest/ui/PhotoGrid.vue';

defineProps<{ item: Item }>();
</script>

<template>
  <article class="card stack" :aria-label="item.title">
    <ItemSummary :item="item"><PhotoGrid v-if="item.photos?.length" :photos="item.photos" /></ItemSummary>
    <ActionButtons :actions="item.actions" />
  </article>
</template>
