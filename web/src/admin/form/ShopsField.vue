<script setup lang="ts">
import { catalog } from '../catalog';
import { choices } from '../lists';
import { words } from '../words';
import SelectField from './SelectField.vue';

/** None means every shop, those opened later included. */
const shopIds = defineModel<string[]>({ required: true });
defineProps<{ label: string }>();
</script>

<template>
  <SelectField
    v-model="shopIds"
    :label="label"
    :options="choices(catalog.shops, ...shopIds)"
    :placeholder="words.allShops"
  />
</template>
