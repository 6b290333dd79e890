<!-- A length in minutes, half an hour at a time. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatDuration } from '../../shared/time';
import StepControl from '../ui/StepControl.vue';
import { LONGEST_MINUTES, STEP_MINUTES } from './availability';

const { longest = LONGEST_MINUTES } = defineProps<{ longest?: number }>();
const minutes = defineModel<number>({ required: true });

const t = defineMessages({ length: '时长' }, { length: 'Length' });
</script>

<template>
  <StepControl
    v-model="minutes"
    :label="t.length"
    :text="formatDuration(minutes)"
    :min="STEP_MINUTES"
    :max="longest"
    :step="STEP_MINUTES"
  />
</template>
