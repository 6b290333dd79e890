<!-- The model is in fen, and undefined while the field is empty. -->
<script setup lang="ts">
import { ref, watch } from 'vue';
import { currencySymbol, toMinor } from '../../shared/money';
import { VanField } from './vant';

defineProps<{ label: string; placeholder: string }>();
const amount = defineModel<number>();

const typed = ref('');
// Digits past the fen are not taken at all, so that nothing is rounded unseen.
const keepAmount = (text: string) => /^\d{0,7}(\.\d{0,2})?/.exec(text)?.[0] ?? '';
watch(typed, (text) => (amount.value = text ? toMinor(Number(`0${text}`)) : undefined));
watch(amount, (next) => next === undefined && (typed.value = ''));
</script>

<template>
  <VanField
    v-model="typed"
    :label="`${label} (${currencySymbol()})`"
    :placeholder="placeholder"
    :formatter="keepAmount"
    label-width="auto"
    type="number"
    input-align="right"
    center
  />
</template>
