<script setup lang="ts">
import { NInput } from 'naive-ui';

const typed = defineModel<string>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <NInput
    v-model:value="typed"
    class="search"
    clearable
    :maxlength="200"
    :placeholder="label"
    :input-props="{ 'aria-label': label }"
  />
</template>

<style scoped>
.n-input.search {
  width: 250px;
}
</style>
