<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import type { Tone } from './tone';

const { tone = 'good' } = defineProps<{ icon: IconName; title: string; hint?: string; tone?: Tone }>();
</script>

<template>
  <div class="empty">
    <span class="badge" :class="`tone-${tone}`"><LineIcon :name="icon" :size="26" /></span>
    <p class="strong">{{ title }}</p>
    <p v-if="hint" class="muted">{{ hint }}</p>
    <div v-if="$slots.default" class="action"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  max-width: 480px;
  margin: 0 auto;
  padding: 48px 24px;
  text-align: center;
  text-wrap: balance;
}

.badge {
  display: inline-flex;
  margin-bottom: 12px;
  padding: 14px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
}

.action {
  margin-top: 16px;
}
</style>
