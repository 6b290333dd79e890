<!-- What `LoadState` is to a page, for a part of a card or a sheet. -->
<script setup lang="ts">
import { loadWords } from '../../shared/loadWording';
import ErrorNotice from './ErrorNotice.vue';
import { VanSkeleton } from './vant';

const { rows = 2 } = defineProps<{ error: unknown; rows?: number }>();
const emit = defineEmits<{ retry: [] }>();
</script>

<template>
  <ErrorNotice v-if="error" :error="error">
    <button class="link" type="button" @click="emit('retry')">{{ loadWords.retry }}</button>
  </ErrorNotice>
  <div v-else role="progressbar" :aria-label="loadWords.loading"><VanSkeleton :row="rows" /></div>
</template>
