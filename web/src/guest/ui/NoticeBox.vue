<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import type { Tone } from './tone';

const { tone, icon = 'info' } = defineProps<{ tone: Tone; icon?: IconName }>();
</script>

<template>
  <div class="notice row" :class="`tone-${tone}`" :role="tone === 'bad' ? 'alert' : 'status'">
    <LineIcon :name="icon" :size="18" />
    <div class="grow"><slot /></div>
    <slot name="action" />
  </div>
</template>

<style scoped>
.notice {
  padding: 10px 12px;
  border-radius: 10px;
  font-size: 14px;
  text-align: left;
}
</style>
