<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Schemas } from '../shared/api';
import { cabinetColumns } from '../shared/cabinet';
import { t } from './cabinetWording';
import CellHandling from './CellHandling.vue';
import PlugHeader from './PlugHeader.vue';

const { cabinet } = defineProps<{ cabinet: Schemas['VirtualCabinet']; booksInHand: Schemas['VirtualBook'][] }>();
const emit = defineEmits<{
  handle: [handling: Schemas['CabinetHandling']];
  faults: [faults: Schemas['CabinetFaults']];
}>();

const picked = ref<number>();
const cells = computed(() => cabinet.cells.map((cell, index) => ({ cell, number: index + 1 })));
const withinReach = computed(() => cells.value.filter(({ cell, number }) => cell.open || number === picked.value));

const change = (faults: Partial<Schemas['CabinetFaults']>) => emit('faults', { ...cabinet.faults, ...faults });
const clock = computed({ get: () => cabinet.faults.clock, set: (clock) => change({ clock }) });
const holdsReports = computed({
  get: () => cabinet.faults.holds_reports,
  set: (holds_reports) => change({ holds_reports }),
});
</script>

<template>
  <article class="panel" :aria-label="cabinet.name">
    <PlugHeader
      :name="cabinet.name"
      :plugged-in="cabinet.faults.plugged_in"
      :connected="cabinet.connected"
      @plug="change({ plugged_in: $event })"
    >
      · {{ t.sensing[cabinet.sensing as Schemas['Sensing']] }}
    </PlugHeader>
    <div class="cells" :style="{ '--columns': cabinetColumns(cells.length) }">
      <button
        v-for="{ cell, number } in cells"
        :key="number"
        :class="{ open: cell.open, holds: cell.book }"
        :aria-label="`${number} ${cell.book?.title ?? t.empty}${cell.open ? `, ${t.isOpen}` : ''}`"
        :aria-pressed="picked === number"
        @click="picked = picked === number ? undefined : number"
      >
        <b>{{ number }}</b>
        <span>{{ cell.book?.title }}</span>
      </button>
    </div>
    <div class="controls">
      <CellHandling
        v-for="{ cell, number } in withinReach"
        :key="number"
        :number="number"
        :cell="cell"
        :books-in-hand="booksInHand"
        @handle="emit('handle', $event)"
      />
      <p v-if="withinReach.length === 0" class="note">{{ t.hint }}</p>
      <label>
        <input v-model="holdsReports" type="checkbox" />
        {{ t.holdsReports }}{{ cabinet.unsent_reports > 0 ? t.unsent(cabinet.unsent_reports) : '' }}
      </label>
      <div class="line">
        <label>
          {{ t.clock }}
          <select v-model="clock" class="button small">
            <option v-for="(name, value) in t.clocks" :key="value" :value="value">{{ name }}</option>
          </select>
        </label>
        <a class="button small" :href="`/keypad#${cabinet.keypad_key}`" target="_blank">{{ t.keypad }}</a>
      </div>
    </div>
  </article>
</template>

<style scoped>
article {
  display: flex;
  flex: 1 1 100%;
  flex-wrap: wrap;
  align-items: flex-start;
  gap: 10px 16px;
  padding: 12px;
}

header {
  width: 100%;
}

.cells {
  display: grid;
  flex: 3 1 300px;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 6px;
}

.cells button {
  display: flex;
  align-items: center;
  gap: 6px;
  height: 46px;
  padding: 0 8px;
  border: 2px solid transparent;
  border-radius: 8px;
  background: var(--paper);
  color: var(--muted);
  font: inherit;
  font-size: 12px;
  line-height: 1.25;
  text-align: left;
  cursor: pointer;
  transition: background 0.3s;
}

.cells span {
  max-height: 2.5em;
  overflow: hidden;
}

.cells .holds {
  background: var(--green-soft);
  color: var(--green-dark);
}

.cells .open {
  background: #ffd978;
  color: var(--ink);
}

.cells [aria-pressed='true'] {
  border-color: var(--green);
}

.controls {
  display: grid;
  flex: 2 1 280px;
  gap: 8px;
}

label {
  display: flex;
  align-items: center;
  gap: 6px;
  font-size: 13px;
}

input {
  margin: 0;
  accent-color: var(--green);
}
</style>
