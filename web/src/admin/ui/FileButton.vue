<script setup lang="ts">
import { NButton } from 'naive-ui';
import { useTemplateRef } from 'vue';

defineOptions({ inheritAttrs: false });
defineProps<{ accept: string; multiple?: boolean }>();
const emit = defineEmits<{ pick: [files: [File, ...File[]]] }>();
const picker = useTemplateRef('picker');

function handOver(): void {
  const [first, ...others] = picker.value?.files ?? [];
  if (!picker.value || !first) return;
  // Otherwise picking the same file again would go unnoticed.
  picker.value.value = '';
  emit('pick', [first, ...others]);
}
</script>

<template>
  <NButton v-bind="$attrs" @click="picker?.click()"><slot /></NButton>
  <input ref="picker" type="file" :accept="accept" :multiple="multiple" hidden @change="handOver" />
</template>
