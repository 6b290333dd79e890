<script setup lang="ts">
import CabinetSummary from './CabinetSummary.vue';
import type { Cabinet } from './loadCabinets';

defineProps<{ cabinet: Cabinet; copies?: number }>();
</script>

<template>
  <button class="row" type="button"><CabinetSummary :cabinet="cabinet" :copies="copies" /></button>
</template>

<style scoped>
button {
  padding: 10px 12px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--card);
}

button[aria-pressed='true'] {
  border-color: var(--green);
  box-shadow: inset 0 0 0 1px var(--green);
}
</style>
