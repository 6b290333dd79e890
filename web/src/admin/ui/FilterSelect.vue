<!-- Narrows the list below it. -->
<script setup lang="ts" generic="T extends string">
import { NSelect } from 'naive-ui';

const MOST_WITHOUT_SEARCH = 15;

const value = defineModel<T>({ required: true });
defineProps<{ label: string; options: { value: string; label: string }[] }>();
</script>

<template>
  <NSelect
    v-model:value="value"
    class="filter"
    role="group"
    :aria-label="label"
    :options="options"
    :fallback-option="false"
    :filterable="options.length > MOST_WITHOUT_SEARCH"
    :consistent-menu-width="options.length > MOST_WITHOUT_SEARCH"
    :input-props="{ 'aria-label': label }"
  />
</template>
