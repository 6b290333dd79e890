<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { dayName } from '../../shared/vocabulary';
import SelectField from './SelectField.vue';
import TimeField from './TimeField.vue';
import type { WindowDraft } from './window';

const DAYS: WindowDraft['days'] = ['workday', 'restday', 'holiday', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

const window = defineModel<WindowDraft>({ required: true });
defineProps<{ path: string }>();

const t = defineMessages(
  { days: '适用日期', everyDay: '每天', from: '从', to: '到', nextDay: '到次日', allDay: '全天' },
  { days: 'Days', everyDay: 'Every day', from: 'From', to: 'To', nextDay: 'The next day', allDay: 'A whole day' },
);

const options = computed(() => DAYS.map((day) => ({ value: day, label: dayName(day) })));
const endHint = computed(() => {
  const { from, to } = window.value;
  if (to === from) return t.allDay;
  return to < from && to !== '00:00' ? t.nextDay : undefined;
});
</script>

<template>
  <div class="window">
    <SelectField
      v-model="window.days"
      :label="t.days"
      :field="`${path}.days`"
      :options="options"
      :placeholder="t.everyDay"
    />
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
</style>
