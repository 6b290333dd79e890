<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';

const { min, max, step = 1 } = defineProps<{ label: string; text: string; min: number; max: number; step?: number }>();
const value = defineModel<number>({ required: true });

const t = defineMessages({ less: '减少', more: '增加' }, { less: 'Less', more: 'More' });

// A value between two steps, such as all the time that is free, moves to the nearer one in that direction.
const decrease = () => (value.value = Math.max(min, (Math.ceil(value.value / step) - 1) * step));
const increase = () => (value.value = Math.min(max, (Math.floor(value.value / step) + 1) * step));
</script>

<template>
  <div class="row" role="group" :aria-label="label">
    <h2 class="grow">{{ label }}</h2>
    <button class="choice" :aria-label="t.less" :disabled="value <= min" @click="decrease">
      <LineIcon name="minus" :size="16" />
    </button>
    <output class="figure centred">{{ text }}</output>
    <button class="choice" :aria-label="t.more" :disabled="value >= max" @click="increase">
      <LineIcon name="plus" :size="16" />
    </button>
  </div>
</template>

<style scoped>
h2 {
  white-space: nowrap;
}

button {
  display: grid;
  place-items: center;
  width: 40px;
  height: 36px;
}

output {
  min-width: min(104px, 26vw);
  font-weight: 600;
}
</style>
