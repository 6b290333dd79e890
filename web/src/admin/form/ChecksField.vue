<script setup lang="ts" generic="T extends string">
import { NCheckbox, NCheckboxGroup } from 'naive-ui';
import FormField from './FormField.vue';

const chosen = defineModel<T[]>({ required: true });
defineProps<{ label: string; options: { value: string; label: string }[] }>();
</script>

<template>
  <FormField :label="label" :empty="chosen.length === 0">
    <NCheckboxGroup v-model:value="chosen" class="row">
      <NCheckbox v-for="option in options" :key="option.value" v-bind="option" />
    </NCheckboxGroup>
  </FormField>
</template>
