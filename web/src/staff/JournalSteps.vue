<!-- What happened, one step under another. -->
<script setup lang="ts">
import StatusTag from '../admin/ui/StatusTag.vue';
import type { Status } from '../admin/ui/tone';

export interface Step {
  what: string;
  status?: Status;
  note?: string | null;
  /** When and where it happened, and who did it. */
  circumstances: string[];
  failed?: boolean;
  /** Folded away behind its label. */
  raw?: { label: string; text: string };
}

defineProps<{ steps: Step[] }>();
</script>

<template>
  <ol>
    <li v-for="(step, index) in steps" :key="index" :class="{ failed: step.failed }">
      <p class="row">
        {{ step.what }}
        <StatusTag v-if="step.status" v-bind="step.status" />
      </p>
      <p v-if="step.note" class="note">{{ step.note }}</p>
      <p v-for="line in step.circumstances" :key="line" class="muted small">{{ line }}</p>
      <details v-if="step.raw" class="muted small">
        <summary>{{ step.raw.label }}</summary>
        <code>{{ step.raw.text }}</code>
      </details>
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

summary {
  width: fit-content;
  cursor: pointer;
}

code {
  overflow-wrap: anywhere;
}
</style>
