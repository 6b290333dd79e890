<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { describeActor, describeEvent, t } from './journalWording';
import { orderStatus } from './orderWording';

defineProps<{ entries: Schemas['JournalEntry'][]; zone: string }>();
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <ol>
      <li v-for="(entry, index) in entries" :key="index" :class="{ failed: entry.event.endsWith('_failed') }">
        <p class="row">
          {{ describeEvent(entry) }}
          <StatusTag v-if="entry.to && entry.from !== entry.to" v-bind="orderStatus(entry.to)" />
        </p>
        <p class="muted small">{{ formatDateTime(entry.at, zone) }} · {{ describeActor(entry) }}</p>
      </li>
    </ol>
  </PanelCard>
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

.failed {
  color: var(--red);
}

.failed::after {
  background: var(--red);
}
</style>
