<script setup lang="ts" generic="T extends object">
import { onMounted, onUpdated, useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';

const MOST_COLUMNS_ON_A_PHONE = 3;

/** With `link`, a click anywhere on a row opens it. The row should also hold a real link, for the keyboard. */
const props = defineProps<{ headings: string[]; rows: T[]; link?: (row: T) => string; compact?: boolean }>();
defineSlots<{ default(props: { row: T }): unknown }>();
const router = useRouter();

const body = useTemplateRef('body');

/** On a phone a wide row becomes a card, in which each cell shows its own heading. */
function headCells(): void {
  for (const cell of body.value?.querySelectorAll('td') ?? [])
    cell.dataset.heading = props.headings[cell.cellIndex] ?? '';
}
onMounted(headCells);
onUpdated(headCells);

function open(row: T, event: MouseEvent): void {
  const onControl = event.target instanceof Element && event.target.closest('a, button');
  if (props.link && !onControl) void router.push(props.link(row));
}
</script>

<template>
  <table :class="{ compact, wide: headings.length > MOST_COLUMNS_ON_A_PHONE }">
    <thead>
      <tr>
        <th v-for="(heading, index) in headings" :key="index" scope="col">{{ heading }}</th>
      </tr>
    </thead>
    <tbody ref="body">
      <tr
        v-for="(row, index) in rows"
        :key="'id' in row ? String(row.id) : index"
        :class="{ linked: link }"
        @click="open(row, $event)"
      >
        <slot :row="row" />
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  width: 100%;
  border-collapse: collapse;
}

th,
tr > :deep(td) {
  padding: 12px 0 12px 22px;
  text-align: left;
}

.compact th,
.compact tr > :deep(td) {
  padding-top: 7px;
  padding-bottom: 7px;
}

th {
  color: var(--muted);
  font-size: 13px;
  font-weight: 500;
  white-space: nowrap;
}

tr > :deep(:last-child) {
  padding-right: 22px;
}

tr > :deep(.actions) {
  text-align: right;
}

tbody tr {
  border-top: 1px solid var(--line);
}

.linked:hover {
  background: #faf9f6;
  cursor: pointer;
}

@media (max-width: 640px) {
  .wide thead {
    display: none;
  }

  .wide tbody tr {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px 16px;
    padding: 14px 22px;
  }

  .wide tbody tr:first-child {
    border-top: 0;
  }

  .wide tbody tr > :deep(td) {
    width: auto;
    padding: 0;
    text-align: left;
    white-space: normal;
  }

  .wide tr > :deep(td:first-child),
  .wide tr > :deep(td[data-heading='']) {
    grid-column: 1 / -1;
  }

  .wide tr > :deep(td:empty) {
    display: none;
  }

  .wide tr > :deep(td + td::before) {
    content: attr(data-heading);
    display: block;
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
  }
}
</style>
