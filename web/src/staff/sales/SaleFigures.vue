<script setup lang="ts">
import FigureTile from '../../admin/ui/FigureTile.vue';
import type { Schemas } from '../../shared/api';
import { knowsTotal } from './sales';
import { t } from './saleWording';
import StockFigures from './StockFigures.vue';

defineProps<{ sale: Schemas['LiveSale'] }>();
</script>

<template>
  <StockFigures :counts="sale">
    <FigureTile :label="t.requests" :value="String(sale.requests)" :note="t.requestsNote" />
    <FigureTile :label="t.queue" :value="String(sale.queue_depth)" :note="t.queueNote" />
  </StockFigures>
  <div v-if="knowsTotal(sale)" class="bar" aria-hidden="true">
    <span class="sold" :style="{ flexGrow: sale.sold }" />
    <span class="held" :style="{ flexGrow: sale.held }" />
    <span :style="{ flexGrow: sale.remaining }" />
  </div>
</template>

<style scoped>
.bar {
  display: flex;
  height: 10px;
  overflow: hidden;
  border-radius: 5px;
  background: var(--grey-soft);
}

span {
  transition: flex-grow 0.6s;
}

.sold {
  background: var(--green);
}

.held {
  background: var(--green);
  opacity: 0.35;
}
</style>
