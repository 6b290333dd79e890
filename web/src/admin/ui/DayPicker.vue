<script setup lang="ts">
import { NDatePicker } from 'naive-ui';
import { DATE_PICKER } from './datePicker';
import { vNamed } from './spokenNames';

/** A local day, "YYYY-MM-DD". */
const date = defineModel<string>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <NDatePicker
    v-named="label"
    v-bind="DATE_PICKER"
    :formatted-value="date"
    @update:formatted-value="(picked: string | null) => (date = picked ?? date)"
  />
</template>
