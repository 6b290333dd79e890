<!-- A cabinet's cells, laid out as guests see them. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Status } from '../../admin/ui/tone';
import { cabinetColumns } from '../../shared/cabinet';
import { cellName } from '../../shared/lendingWording';
import type { Cell } from '../records';
import { cellStatus, isOutOfService } from './cells';

const {
  cells,
  statusOf = cellStatus,
  titleOf = (cell: Cell) => (cell.copy ?? cell.loan)?.title,
} = defineProps<{
  cells: Cell[];
  chosen?: number;
  statusOf?: (cell: Cell) => Status;
  titleOf?: (cell: Cell) => string | undefined;
}>();
defineEmits<{ choose: [number: number] }>();

const tiles = computed(() => cells.map((cell) => ({ cell, status: statusOf(cell), title: titleOf(cell) })));
</script>

<template>
  <div class="cells" :style="{ '--columns': cabinetColumns(cells.length) }">
    <button
      v-for="{ cell, status, title } in tiles"
      :key="cell.id"
      type="button"
      :class="[`tone-${status.tone}`, { plain: status.tone === 'quiet', out: isOutOfService(cell) }]"
      :title="cellName(cell.number)"
      :aria-current="cell.number === chosen || undefined"
      @click="$emit('choose', cell.number)"
    >
      <span class="top">
        <span class="number figure">{{ cell.number }}</span>
        <span>{{ status.label }}</span>
      </span>
      <span class="title">{{ title }}</span>
    </button>
  </div>
</template>

<style scoped>
.cells {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(76px, 1fr));
  grid-auto-rows: 1fr;
  gap: 6px;
  margin: -3px;
  padding: 3px;
  overflow-x: auto;
}

.cells button {
  display: flex;
  flex-direction: column;
  gap: 4px;
  min-height: 80px;
  padding: 7px 8px;
  border: 1px solid transparent;
  border-radius: 10px;
  background: var(--tone-soft);
  color: var(--tone);
  font: inherit;
  line-height: 1.3;
  text-align: left;
  cursor: pointer;
}

.cells .plain {
  border-color: var(--line);
  background: var(--card);
}

.cells .plain.out {
  background: repeating-linear-gradient(135deg, var(--grey-soft) 0 4px, var(--card) 4px 8px);
}

.cells [aria-current] {
  outline: 2px solid var(--ink);
}

.top {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: space-between;
  gap: 0 4px;
  width: 100%;
  font-size: 12px;
}

.number {
  font-size: 15px;
  font-weight: 650;
}

.title {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  overflow: hidden;
  color: var(--ink);
  font-size: 13.5px;
  overflow-wrap: anywhere;
}
</style>
