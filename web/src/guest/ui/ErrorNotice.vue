<script setup lang="ts">
import { messageOf } from '../../shared/api';
import CallLink from './CallLink.vue';
import NoticeBox from './NoticeBox.vue';

defineProps<{ error: unknown }>();
</script>

<template>
  <NoticeBox v-if="error" tone="bad" icon="alert">
    <p>{{ messageOf(error) }}</p>
    <CallLink />
    <template #action><slot /></template>
  </NoticeBox>
</template>
