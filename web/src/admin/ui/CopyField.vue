<!-- A long value that is meant to be copied, not read. -->
<script setup lang="ts">
import { NInput } from 'naive-ui';
import CopyButton from './CopyButton.vue';

defineProps<{ label: string; text: string }>();
</script>

<template>
  <div class="copy">
    <NInput :value="text" readonly :input-props="{ 'aria-label': label }" />
    <CopyButton :text="text" size="medium" />
  </div>
</template>

<style scoped>
.copy {
  display: flex;
  gap: 8px;
}
</style>
