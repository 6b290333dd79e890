<script setup lang="ts">
import { NButton } from 'naive-ui';
import { words } from '../words';

defineEmits<{ more: [] }>();
</script>

<template>
  <div class="more">
    <NButton text type="primary" @click="$emit('more')">{{ words.more }}</NButton>
  </div>
</template>

<style scoped>
.more {
  padding: 14px;
  border-top: 1px solid var(--line);
  text-align: center;
}
</style>
