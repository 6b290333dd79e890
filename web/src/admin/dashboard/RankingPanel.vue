<script setup lang="ts">
import { rankedBars } from '../charts/chartOptions';
import ChartView from '../charts/ChartView.vue';
import PanelCard from '../ui/PanelCard.vue';

const ROW_HEIGHT = 34;

defineProps<{ title: string; rows: { name: string; amount: number }[] }>();
</script>

<template>
  <PanelCard v-if="rows.length > 0" :title="title">
    <ChartView :label="title" :option="rankedBars(rows)" :height="rows.length * ROW_HEIGHT" />
  </PanelCard>
</template>
