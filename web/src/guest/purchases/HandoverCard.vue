<!-- The items of a purchase that reach the buyer in the same way, and what there is to do about them. -->
<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import type { Tone } from '../ui/tone';

const { tone = 'good' } = defineProps<{
  icon: IconName;
  title: string;
  text?: string;
  tone?: Tone;
  items: Schemas['PurchaseItem'][];
}>();
</script>

<template>
  <section class="card stack" :aria-label="title">
    <div class="row">
      <span class="emblem" :class="`tone-${tone}`"><LineIcon :name="icon" :size="24" /></span>
      <div class="grow">
        <h2>{{ title }}</h2>
        <p v-if="text" class="muted">{{ text }}</p>
      </div>
    </div>
    <ul>
      <li v-for="item in items" :key="item.stock_id" class="row">
        <span class="grow">{{ item.name }}</span>
        <slot name="item" :item="item" />
        <strong class="figure">× {{ item.quantity }}</strong>
      </li>
    </ul>
    <slot />
  </section>
</template>

<style scoped>
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 46px;
  height: 46px;
  border-radius: 50%;
}

h2 {
  font-size: 18px;
}

ul {
  display: grid;
  gap: 6px;
  padding: 10px 12px;
  border-radius: 10px;
  background: var(--paper);
}
</style>
