<script setup lang="ts">
import { NDatePicker } from 'naive-ui';
import { DATE_PICKER } from './datePicker';

/** A local day, "YYYY-MM-DD". */
const date = defineModel<string>({ required: true });
</script>

<template>
  <NDatePicker
    v-bind="DATE_PICKER"
    :formatted-value="date"
    @update:formatted-value="(picked: string | null) => (date = picked ?? date)"
  />
</template>
