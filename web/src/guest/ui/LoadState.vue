<!-- Stands in for a page's content until that has loaded, or when it cannot. -->
<script setup lang="ts">
import { messageOf, problemOf } from '../../shared/api';
import { loadWords } from '../../shared/loadWording';
import CallLink from './CallLink.vue';
import NotFound from './NotFound.vue';
import StateMessage from './StateMessage.vue';
import { VanButton, VanSkeleton } from './vant';

defineProps<{ error: unknown }>();
const emit = defineEmits<{ retry: [] }>();
</script>

<template>
  <NotFound v-if="problemOf(error)?.status === 404" />
  <StateMessage v-else-if="error" icon="alert" tone="warning" :title="loadWords.failed" :text="messageOf(error)">
    <VanButton type="primary" @click="emit('retry')">{{ loadWords.retry }}</VanButton>
    <CallLink />
  </StateMessage>
  <div v-else class="stack" role="progressbar" :aria-label="loadWords.loading">
    <div v-for="card in 2" :key="card" class="card"><VanSkeleton title :row="3" /></div>
  </div>
</template>
