<script setup lang="ts">
import { onlyLends } from '../admin/lines';
import CabinetsPage from './lending/CabinetsPage.vue';
import SpacesPage from './spaces/SpacesPage.vue';
</script>

<template>
  <CabinetsPage v-if="onlyLends()" />
  <SpacesPage v-else />
</template>
