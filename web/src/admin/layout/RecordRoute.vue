<script setup lang="ts">
// Hands a page the record that its address names, or says that there is none.
import { computed, type Component } from 'vue';
import NotFoundPage from './NotFoundPage.vue';

const props = defineProps<{ page: Component; find: () => object | undefined }>();
const record = computed(() => props.find());
</script>

<template>
  <component :is="page" v-if="record" :record="record" />
  <NotFoundPage v-else />
</template>
