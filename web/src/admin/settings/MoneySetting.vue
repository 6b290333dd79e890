<!-- One amount, with its default and the way back to that. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import { formatPrice } from '../../shared/money';
import MoneyField from '../form/MoneyField.vue';
import { t } from './settingsWording';

const value = defineModel<number | undefined>({ required: true });
defineProps<{ field: string; label: string; about: string; usual?: number }>();
</script>

<template>
  <div>
    <MoneyField v-model="value" class="beside" :label="label" :field="field" :hint="about" required />
    <p class="row muted small">
      {{ t.default(formatPrice(usual ?? 0)) }}
      <NButton v-if="value !== usual" text type="primary" size="tiny" @click="value = usual">{{ t.restore }}</NButton>
    </p>
  </div>
</template>
