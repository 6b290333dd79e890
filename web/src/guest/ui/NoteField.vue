<script setup lang="ts">
import { VanField } from './vant';

defineProps<{ label: string; placeholder: string }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <VanField
    v-model="text"
    :label="label"
    :placeholder="placeholder"
    label-align="top"
    type="textarea"
    rows="2"
    maxlength="500"
    autosize
  />
</template>
