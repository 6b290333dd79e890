<script setup lang="ts">
import StatusTag from '../admin/ui/StatusTag.vue';
import TechnicalDetails from '../admin/ui/TechnicalDetails.vue';
import type { Item } from './item';

defineProps<{ item: Item }>();
</script>

<template>
  <div class="summary">
    <div class="row">
      <h2>{{ item.title }}</h2>
      <StatusTag v-if="item.status" v-bind="item.status" />
    </div>
    <p v-if="item.place || item.links?.length" class="where">
      <span v-if="item.place">{{ item.place }}</span>
      <RouterLink v-for="{ to, label } in item.links" :key="to" :to="to">{{ label }}</RouterLink>
    </p>
    <blockquote v-for="{ by, text } in item.remarks" :key="by">
      <span class="muted">{{ by }}</span>
      {{ text }}
    </blockquote>
    <p v-if="item.advice">{{ item.advice }}</p>
    <img v-if="item.picture" :src="`data:image/jpeg;base64,${item.picture}`" :alt="item.title" />
    <slot />
    <p v-if="item.history" class="muted small">{{ item.history }}</p>
    <TechnicalDetails v-if="item.details" :text="item.details" />
  </div>
</template>

<style scoped>
.summary {
  display: grid;
  gap: 6px;
  max-width: 760px;
  overflow-wrap: anywhere;
}

h2 {
  font-size: 15px;
  font-weight: 600;
}

.where {
  display: flex;
  flex-wrap: wrap;
  gap: 0 12px;
}

a {
  color: var(--green);
}

img {
  max-width: min(100%, 480px);
  border-radius: 8px;
}

blockquote {
  white-space: pre-line;
  margin: 0;
  padding-left: 10px;
  border-left: 3px solid var(--line);
}

blockquote span {
  margin-right: 4px;
}
</style>
