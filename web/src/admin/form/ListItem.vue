<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { words } from '../words';
import { useField } from './form';

const props = defineProps<{ field: string }>();
defineEmits<{ remove: [] }>();

const error = computed(useField({ path: () => props.field, complaint: () => undefined }));
</script>

<template>
  <div class="item stack">
    <slot />
    <NAlert v-if="error" type="error" data-error>{{ error }}</NAlert>
    <NButton class="remove" quaternary circle size="small" :aria-label="words.remove" @click="$emit('remove')">
      <LineIcon name="close" :size="16" />
    </NButton>
  </div>
</template>

<style scoped>
.item {
  position: relative;
  gap: 12px;
  padding: 14px 44px 16px 16px;
  border-radius: 10px;
  background: var(--paper);
}

.remove {
  position: absolute;
  top: 8px;
  right: 8px;
}
</style>
