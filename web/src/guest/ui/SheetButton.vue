<!-- Opens a sheet whose content starts afresh each time. With an `icon` it is a tile among others. -->
<script setup lang="ts">
import { ref } from 'vue';
import type { IconName } from '../../shared/LineIcon.vue';
import BottomSheet from './BottomSheet.vue';
import ToolTile from './ToolTile.vue';
import { VanButton } from './vant';

defineProps<{ label: string; title?: string; icon?: IconName; prominent?: boolean }>();

const shown = ref(false);
const close = () => (shown.value = false);
</script>

<template>
  <ToolTile v-if="icon" :icon="icon" :label="label" @click="shown = true" />
  <VanButton v-else :type="prominent ? 'primary' : 'default'" @click="shown = true">{{ label }}</VanButton>
  <BottomSheet :show="shown" :title="title ?? label" destroy-on-close @close="close">
    <slot :close="close" />
  </BottomSheet>
</template>
