<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { choices } from '../../admin/lists';
import { words } from '../../admin/words';
import SelectInput from './SelectInput.vue';
import { shopId } from './shop';

const options = computed(() => choices(catalog.shops));
</script>

<template>
  <SelectInput v-if="options.length > 1" v-model="shopId" :options="options" :aria-label="words.shop" />
</template>
