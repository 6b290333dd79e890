<script setup lang="ts">
import NotFound from './ui/NotFound.vue';
import PageFrame from './ui/PageFrame.vue';
</script>

<template>
  <PageFrame back="/"><NotFound /></PageFrame>
</template>
