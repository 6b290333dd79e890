<!-- An outside service's own words, folded away. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';

defineProps<{ text: string; summary?: string }>();

const t = defineMessages({ details: '给技术人员的说明' }, { details: 'Details for a technician' });
</script>

<template>
  <details class="muted small">
    <summary>{{ summary ?? t.details }}</summary>
    <span translate="no">{{ text }}</span>
  </details>
</template>

<style scoped>
details {
  overflow-wrap: anywhere;
}

summary {
  cursor: pointer;
}
</style>
