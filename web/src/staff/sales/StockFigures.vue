<script setup lang="ts">
import FigureTile from '../../admin/ui/FigureTile.vue';
import type { Stock } from '../records';
import { t } from './stockWording';

/** The slot takes more figures for the same row. */
defineProps<{ counts: Pick<Stock, 'remaining' | 'held' | 'sold'> }>();
</script>

<template>
  <div class="figures">
    <FigureTile :label="t.remaining" :value="String(counts.remaining)" :note="t.remainingNote" />
    <FigureTile :label="t.held" :value="String(counts.held)" :note="t.heldNote" />
    <FigureTile :label="t.sold" :value="String(counts.sold)" />
    <slot />
  </div>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(90px, 1fr));
  gap: 16px;
}
</style>
