<!-- One number, with its default and the way back to that. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import NumberField from '../form/NumberField.vue';
import { t } from './settingsWording';

const value = defineModel<number | undefined>({ required: true });
defineProps<{ field: string; label: string; about: string; unit: string; usual?: number }>();
</script>

<template>
  <div>
    <NumberField v-model="value" class="beside" :label="label" :field="field" :hint="about" :unit="unit" required />
    <p class="row muted small">
      {{ t.default(`${usual} ${unit}`.replace(' %', '%')) }}
      <NButton v-if="value !== usual" text type="primary" size="tiny" @click="value = usual">{{ t.restore }}</NButton>
    </p>
  </div>
</template>
