<script setup lang="ts">
import { NDatePicker } from 'naive-ui';
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { usualPeriods, type Period, type UsualPeriod } from '../period';
import { optionsOf } from '../words';
import { DATE_PICKER } from './datePicker';
import SegmentedChoice from './SegmentedChoice.vue';
import { vNamed } from './spokenNames';

const period = defineModel<Period>({ required: true });

const names = defineMessages<Record<UsualPeriod, string>>(
  { week: '近 7 天', thirtyDays: '近 30 天', thisMonth: '本月', lastMonth: '上月' },
  { week: '7 days', thirtyDays: '30 days', thisMonth: 'This month', lastMonth: 'Last month' },
);

const t = defineMessages({ from: '开始日期', to: '结束日期' }, { from: 'First day', to: 'Last day' });

const usual = computed({
  get: () => {
    const { from, to } = period.value;
    return Object.entries(usualPeriods()).find(([, days]) => days.from === from && days.to === to)?.[0] ?? '';
  },
  set: (name) => (period.value = usualPeriods()[name as UsualPeriod]),
});
const ends = computed((): [string, string] => [period.value.from, period.value.to]);

function pick(picked: [string, string] | null): void {
  if (picked) period.value = { from: picked[0], to: picked[1] };
}
</script>

<template>
  <div class="row">
    <SegmentedChoice v-model="usual" :options="optionsOf(names)" />
    <NDatePicker
      v-named="[t.from, t.to]"
      v-bind="DATE_PICKER"
      class="days"
      type="daterange"
      :formatted-value="ends"
      close-on-select
      @update:formatted-value="pick"
    />
  </div>
</template>

<style scoped>
.days {
  width: 260px;
}
</style>
