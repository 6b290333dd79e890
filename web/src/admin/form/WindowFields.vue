<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import DaysField from './DaysField.vue';
import TimeField from './TimeField.vue';
import type { WindowDraft } from './window';

const window = defineModel<WindowDraft>({ required: true });
defineProps<{ path: string }>();

const t = defineMessages(
  { from: '从', to: '到', nextDay: '到次日', allDay: '全天' },
  { from: 'From', to: 'To', nextDay: 'The next day', allDay: 'A whole day' },
);

const endHint = computed(() => {
  const { from, to } = window.value;
  if (to === from) return t.allDay;
  return to < from && to !== '00:00' ? t.nextDay : undefined;
});
</script>

<template>
  <div class="window">
    <DaysField v-model="window.days" :field="`${path}.days`" />
    <TimeField v-model="window.from" :label="t.from" :field="`${path}.from`" />
    <TimeField v-model="window.to" :label="t.to" :field="`${path}.to`" :hint="endHint" />
  </div>
</template>

<style scoped>
.window {
  display: grid;
  grid-template-columns: 2fr 1fr 1fr;
  gap: 16px;
}

@media (max-width: 640px) {
  .window {
    grid-template-columns: 1fr 1fr;
  }

  .window > :first-child {
    grid-column: 1 / -1;
  }
}
</style>
