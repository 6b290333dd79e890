<script setup lang="ts">
import { watch } from 'vue';
import { useRoute } from 'vue-router';
import { asked } from '../action';
import ActionModal from './ActionModal.vue';

const route = useRoute();
watch(
  () => route.path,
  () => (asked.value = undefined),
);
</script>

<template>
  <ActionModal v-if="asked" :action="asked" />
</template>
