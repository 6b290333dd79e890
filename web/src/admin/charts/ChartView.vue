<script setup lang="ts">
import type { ECharts } from 'echarts/core';
import { shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import type { ChartOption } from './chartOptions';

const props = defineProps<{ label: string; option: ChartOption; height: number }>();

const library = useLoad(() => import('./echarts'));
const frame = useTemplateRef('frame');
const chart = shallowRef<ECharts>();

watch(frame, (element, _previous, onCleanup) => {
  if (!element || !library.data.value) return;
  const made = library.data.value.init(element);
  const observer = new ResizeObserver(() => made.resize());
  observer.observe(element);
  chart.value = made;
  onCleanup(() => {
    observer.disconnect();
    made.dispose();
  });
});

watchEffect(() => {
  const { fontFamily } = getComputedStyle(document.body);
  chart.value?.setOption({ animation: false, textStyle: { fontFamily }, ...props.option }, { notMerge: true });
});
</script>

<template>
  <LoadState :load="library">
    <div ref="frame" role="img" :aria-label="label" :style="{ height: `${height}px` }" />
  </LoadState>
</template>
