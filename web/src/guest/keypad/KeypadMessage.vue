<script setup lang="ts">
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import type { Tone } from '../ui/tone';

const { tone = 'quiet' } = defineProps<{ icon: IconName; title: string; text?: string; tone?: Tone }>();
</script>

<template>
  <section class="centred" role="status">
    <span class="emblem" :class="`tone-${tone}`"><LineIcon :name="icon" /></span>
    <h1>{{ title }}</h1>
    <p v-if="text">{{ text }}</p>
    <slot />
  </section>
</template>

<style scoped>
section {
  display: grid;
  place-self: center;
  justify-items: center;
  gap: 0.6em;
  max-width: 24em;
}

.emblem {
  display: grid;
  padding: 1em;
  border-radius: 50%;
}

svg {
  width: 2.2em;
  height: 2.2em;
}

h1 {
  font-size: 1.7em;
}

p {
  color: var(--muted);
}
</style>
