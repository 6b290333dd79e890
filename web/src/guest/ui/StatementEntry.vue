<!-- A change to a balance or to credit, with what was `left` after it. -->
<script setup lang="ts">
import { RouterLink } from 'vue-router';

defineProps<{
  name: string;
  change: string;
  gained: boolean;
  details: (string | null | undefined)[];
  left: string;
  orderId?: string | null;
}>();
</script>

<template>
  <li>
    <component :is="orderId ? RouterLink : 'div'" class="entry" :to="orderId && `/orders/${orderId}`">
      <span>{{ name }}</span>
      <strong class="figure" :class="{ gained }">{{ change }}</strong>
      <span class="muted">{{ details.filter(Boolean).join(' · ') }}</span>
      <span class="muted figure">{{ left }}</span>
    </component>
  </li>
</template>

<style scoped>
.entry {
  display: grid;
  grid-template-columns: 1fr auto;
  column-gap: 12px;
  padding: 10px 0;
  border-top: 1px solid var(--line);
}

.figure {
  text-align: right;
}

.gained {
  color: var(--green);
}
</style>
