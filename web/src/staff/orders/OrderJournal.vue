<script setup lang="ts">
import { orderStatus } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import type { StaffOrder } from '../records';
import { describeActor, describeEvent } from './journalWording';

const props = defineProps<{ entries: Schemas['JournalEntry'][]; order: StaffOrder }>();

/** One action can write several entries, each with its reason. The first of them shows it. */
function isFirstWithNote(entry: Schemas['JournalEntry']): boolean {
  return props.entries.find(({ note, trace_id }) => note === entry.note && trace_id === entry.trace_id) === entry;
}
</script>

<template>
  <ol>
    <li v-for="(entry, index) in entries" :key="index" :class="{ failed: entry.event.endsWith('_failed') }">
      <p class="row">
        {{ describeEvent(entry, order.kind) }}
        <StatusTag v-if="entry.to && entry.from !== entry.to" v-bind="orderStatus(entry.to)" />
      </p>
      <p v-if="entry.note && isFirstWithNote(entry)" class="note">{{ entry.note }}</p>
      <p class="muted small">{{ formatDateTime(entry.at, order.shop.timezone) }} · {{ describeActor(entry) }}</p>
    </li>
  </ol>
</template>

<style scoped>
ol {
  margin: 0;
  padding: 0;
  list-style: none;
}

li {
  position: relative;
  padding: 0 0 14px 24px;
}

li:not(:last-child)::before {
  content: '';
  position: absolute;
  inset: 12px auto -12px 4px;
  border-left: 1px solid var(--line);
}

li::after {
  content: '';
  position: absolute;
  top: 8px;
  left: 0;
  width: 9px;
  height: 9px;
  border-radius: 50%;
  background: var(--green);
}

.note {
  width: fit-content;
  margin: 2px 0;
  padding: 3px 10px;
  border-radius: 6px;
  background: var(--paper);
  overflow-wrap: anywhere;
}

.failed {
  color: var(--red);
}

.failed::after {
  background: var(--red);
}
</style>
