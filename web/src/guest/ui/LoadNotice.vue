<!-- What `LoadState` is to a page, for a part of a card or a sheet. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import ErrorNotice from './ErrorNotice.vue';
import { VanSkeleton } from './vant';

const { rows = 2 } = defineProps<{ error: unknown; rows?: number }>();
const emit = defineEmits<{ retry: [] }>();

const t = defineMessages({ retry: '重试' }, { retry: 'Try again' });
</script>

<template>
  <ErrorNotice v-if="error" :error="error">
    <button class="link" type="button" @click="emit('retry')">{{ t.retry }}</button>
  </ErrorNotice>
  <VanSkeleton v-else :row="rows" />
</template>
