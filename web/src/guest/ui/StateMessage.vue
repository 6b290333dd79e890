<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import type { Tone } from './tone';

const { tone = 'quiet' } = defineProps<{ icon: IconName; title: string; text?: string; tone?: Tone }>();
</script>

<template>
  <section class="card stack centred">
    <span class="emblem" :class="`tone-${tone}`"><LineIcon :name="icon" :size="30" /></span>
    <div>
      <h2>{{ title }}</h2>
      <p v-if="text">{{ text }}</p>
    </div>
    <slot />
  </section>
</template>

<style scoped>
section {
  padding: 28px 20px 24px;
}

.emblem {
  display: grid;
  place-items: center;
  width: 60px;
  height: 60px;
  margin: 0 auto;
  border-radius: 50%;
}

h2 {
  font-size: 20px;
}

p {
  margin: 4px 0;
  color: var(--muted);
}
</style>
