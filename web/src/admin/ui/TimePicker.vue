<script setup lang="ts">
import { NTimePicker } from 'naive-ui';
import { vNamed } from './spokenNames';

/** "HH:MM" */
const time = defineModel<string>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <NTimePicker
    v-named="label"
    :formatted-value="time"
    format="HH:mm"
    :actions="['confirm']"
    @update:formatted-value="(picked: string | null) => (time = picked ?? time)"
  />
</template>
