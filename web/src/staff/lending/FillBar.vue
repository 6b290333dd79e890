<script setup lang="ts">
import type { Cabinet } from '../records';
import { describeStock } from './cabinets';

defineProps<{ cabinet: Cabinet }>();
</script>

<template>
  <div class="fill">
    <div class="bar" aria-hidden="true">
      <span :class="cabinet.fill" :style="{ flexGrow: cabinet.stocked_cells }" />
      <span :style="{ flexGrow: cabinet.free_cells }" />
    </div>
    <p class="muted small">{{ describeStock(cabinet) }}</p>
  </div>
</template>

<style scoped>
.fill {
  min-width: 160px;
}

.bar {
  display: flex;
  height: 6px;
  margin: 6px 0 4px;
  border-radius: 3px;
  background: var(--grey-soft);
  overflow: hidden;
}

.balanced {
  background: var(--green);
}

.too_full,
.too_empty {
  background: var(--amber);
}
</style>
