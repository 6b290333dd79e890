<script setup lang="ts">
import { VanSwitch } from './vant';

defineProps<{ label: string; hint?: string }>();
const on = defineModel<boolean>({ required: true });
</script>

<template>
  <div class="row">
    <div class="grow">
      <p>{{ label }}</p>
      <p v-if="hint" class="muted">{{ hint }}</p>
    </div>
    <VanSwitch v-model="on" :aria-label="label" size="24" />
  </div>
</template>
