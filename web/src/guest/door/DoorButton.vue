<script setup lang="ts">
import LineIcon from '../../shared/LineIcon.vue';
import { VanLoading } from '../ui/vant';
import type { DoorState } from './useUnlock';

defineProps<{ state: DoorState; label: string; hasLock: boolean; disabled: boolean }>();
</script>

<template>
  <button :class="state" :disabled="disabled || state === 'opening'">
    <VanLoading v-if="state === 'opening'" color="currentColor" size="44" aria-hidden="true" />
    <LineIcon v-else :name="!hasLock ? 'power' : state === 'opened' ? 'unlocked' : 'locked'" :size="44" />
    {{ label }}
  </button>
</template>

<style scoped>
button {
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 6px;
  width: 164px;
  height: 164px;
  margin: 18px auto 12px;
  border-radius: 50%;
  background: var(--green);
  box-shadow: 0 0 0 12px var(--green-soft);
  color: var(--card);
  font-size: 20px;
  font-weight: 700;
  transition: 0.25s;
}

button:active:enabled {
  transform: scale(0.96);
}

.idle:disabled {
  background: var(--line);
  box-shadow: 0 0 0 12px var(--paper);
  color: var(--muted);
}

.opened {
  background: var(--green-soft);
  box-shadow:
    0 0 0 3px var(--green),
    0 0 0 12px var(--green-soft);
  color: var(--green);
}
</style>
