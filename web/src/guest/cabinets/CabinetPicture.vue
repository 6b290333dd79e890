<!-- A cabinet from the front, with one cell lit. It scales with the font size. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { cabinetColumns } from '../../shared/cabinet';
import { cellName } from '../../shared/lendingWording';

const { cells } = defineProps<{ cells: number; lit: number; unlock?: Schemas['UnlockState'] | null }>();

const columns = computed(() => cabinetColumns(cells));
/** The cells of a tall cabinet are flatter, so that the button below stays in sight. */
const rowHeight = computed(() => Math.min(2.5, Math.max(1.2, 11 / Math.ceil(cells / columns.value))));
</script>

<template>
  <div
    class="cabinet"
    role="img"
    :aria-label="cellName(lit)"
    :style="{ '--columns': columns, '--row-height': `${rowHeight}em` }"
  >
    <span v-for="cell in cells" :key="cell" :class="cell === lit && ['lit', unlock]">{{ cell }}</span>
  </div>
</template>

<style scoped>
.cabinet {
  display: grid;
  grid-auto-rows: var(--row-height);
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 0.25em;
  width: 100%;
  max-width: calc(var(--columns) * 4.2em + 1em);
  margin: 0 auto;
  padding: 0.5em;
  border-bottom: 0.4em solid #d5d0c3;
  border-radius: 0.7em 0.7em 0.35em 0.35em;
  background: var(--line);
}

span {
  display: grid;
  place-items: center;
  border-radius: 0.35em;
  background: var(--paper);
  color: var(--muted);
  font-size: 0.8em;
  line-height: 1;
  white-space: nowrap;
}

.lit {
  z-index: 1;
  background: var(--green);
  box-shadow: 0 0 0 0.25em rgb(31 107 90 / 25%);
  color: var(--card);
  font-size: 1.1em;
  font-weight: 700;
}

.opening {
  animation: pulse 0.7s ease-in-out infinite alternate;
}

.opened {
  box-shadow:
    0 0 0 0.15em var(--card),
    0 0 0.9em 0.35em rgb(31 107 90 / 55%);
}

.failed {
  background: var(--red);
  box-shadow: none;
}

@keyframes pulse {
  to {
    opacity: 0.5;
  }
}
</style>
