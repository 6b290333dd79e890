<script setup lang="ts">
import type { Fact } from './fact';

/** The slots take further `dt` and `dd` pairs. */
defineProps<{ facts: Fact[] }>();
</script>

<template>
  <dl class="facts">
    <slot name="first" />
    <template v-for="[label, value, to] in facts" :key="label">
      <dt>{{ label }}</dt>
      <dd>
        <RouterLink v-if="to" :to="to">{{ value }}</RouterLink>
        <template v-else>{{ value }}</template>
      </dd>
    </template>
    <slot />
  </dl>
</template>

<style scoped>
a {
  color: var(--green);
}
</style>
