<script setup lang="ts">
import { NDatePicker } from 'naive-ui';

/** A local day, "YYYY-MM-DD". */
const date = defineModel<string>({ required: true });
</script>

<template>
  <!-- No "Now" button: it would use this computer's clock and zone rather than the shop's. -->
  <NDatePicker
    :formatted-value="date"
    value-format="yyyy-MM-dd"
    format="yyyy-MM-dd"
    :first-day-of-week="0"
    :actions="null"
    @update:formatted-value="(picked: string | null) => (date = picked ?? date)"
  />
</template>
