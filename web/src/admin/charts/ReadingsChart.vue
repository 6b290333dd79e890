<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { t } from '../../staff/spaces/energy';
import { readingsLine } from './chartOptions';
import ChartView from './ChartView.vue';

const { readings, zone, highWatts } = defineProps<{
  readings: Schemas['Readings'];
  zone: string;
  highWatts?: number | null;
  height: number;
}>();

const option = computed(() => readingsLine(readings.points, zone, highWatts));
</script>

<template>
  <ChartView :label="t.chart" :option="option" :height="height" />
</template>
