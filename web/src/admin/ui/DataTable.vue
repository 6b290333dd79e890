<script setup lang="ts" generic="T extends object">
import { useRouter } from 'vue-router';

/** With `link`, a click anywhere on a row opens it. The row should also hold a real link, for the keyboard. */
const props = defineProps<{ headings: string[]; rows: T[]; link?: (row: T) => string; compact?: boolean }>();
defineSlots<{ default(props: { row: T }): unknown }>();
const router = useRouter();

function open(row: T, event: MouseEvent): void {
  const onControl = event.target instanceof Element && event.target.closest('a, button');
  if (props.link && !onControl) void router.push(props.link(row));
}
</script>

<template>
  <table :class="{ compact }">
    <thead>
      <tr>
        <th v-for="(heading, index) in headings" :key="index" scope="col">{{ heading }}</th>
      </tr>
    </thead>
    <tbody>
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
</style>
