<!-- A row that leads to another page, or without `to`, to a sheet. -->
<script setup lang="ts">
import { RouterLink } from 'vue-router';
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';

defineProps<{ icon: IconName; label: string; to?: string }>();
</script>

<template>
  <component :is="to ? RouterLink : 'button'" class="link-row card row" :to="to">
    <LineIcon class="icon" :name="icon" :size="22" />
    <span class="label grow">{{ label }}</span>
    <slot />
    <LineIcon class="muted" name="forward" :size="16" />
  </component>
</template>

<style scoped>
.link-row {
  padding: 14px 16px;
  text-align: left;
}

.icon {
  color: var(--green);
}

.label {
  font-weight: 600;
}
</style>
