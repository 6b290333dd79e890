<script setup lang="ts">
import LineIcon from '../../shared/LineIcon.vue';
import { orderStatus } from '../orders/orderWording';
import { t } from './timelineWording';

const STATES = ['paid', 'in_progress', 'overtime', 'completed'];
</script>

<template>
  <div class="row muted small legend">
    <span><i class="tone-warning" />{{ t.unsettled }}</span>
    <span v-for="{ label, tone } in STATES.map((state) => orderStatus(state))" :key="tone"
      ><i :class="`tone-${tone}`" />{{ label }}</span
    >
    <span><i class="block" />{{ t.blocked }}</span>
    <span><i />{{ t.cleaning }}</span>
    <span><LineIcon name="broom" :size="14" class="power" />{{ t.dirty }}</span>
    <span><LineIcon name="power" :size="14" class="power" />{{ t.powerOn }}</span>
    <span><LineIcon name="locked" :size="14" class="lock" />{{ t.lockOnline }}</span>
  </div>
</template>

<style scoped>
.legend {
  gap: 4px 18px;
}

span {
  display: flex;
  align-items: center;
  gap: 6px;
}

i {
  width: 16px;
  height: 11px;
  border: 1px solid var(--tone, transparent);
  border-radius: 3px;
  background: var(--tone-soft, var(--hatching));
}

.tone-good,
.tone-bad {
  background: var(--tone);
}

.block {
  background: var(--muted);
}

.power {
  color: var(--amber);
}

.lock {
  color: var(--green);
}
</style>
