<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { dayName } from '../../shared/vocabulary';
import SelectField from './SelectField.vue';

const DAYS: Schemas['Day'][] = ['workday', 'restday', 'holiday', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** None means every day. */
const days = defineModel<Schemas['Day'][]>({ required: true });

const t = defineMessages({ days: '适用日期', everyDay: '每天' }, { days: 'Days', everyDay: 'Every day' });
const options = computed(() => DAYS.map((day) => ({ value: day, label: dayName(day) })));
</script>

<template>
  <SelectField v-model="days" :label="t.days" :options="options" :placeholder="t.everyDay" />
</template>
