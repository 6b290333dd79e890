<script setup lang="ts" generic="T extends string">
import { NRadioButton, NRadioGroup } from 'naive-ui';

const value = defineModel<T>({ required: true });
defineProps<{ options: { value: string; label: string }[] }>();
</script>

<template>
  <NRadioGroup v-model:value="value">
    <NRadioButton v-for="option in options" :key="option.value" v-bind="option" />
  </NRadioGroup>
</template>

<style scoped>
/* More than fit on one line go on to the next. */
.n-radio-group.n-radio-group--button-group {
  display: inline-flex;
  flex-wrap: wrap;
  row-gap: 6px;
  height: auto;
}
</style>
