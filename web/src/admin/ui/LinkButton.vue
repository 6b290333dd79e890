<script setup lang="ts">
import { NButton } from 'naive-ui';

const { type = 'primary' } = defineProps<{ to: string; type?: 'primary' | 'default' }>();
</script>

<template>
  <RouterLink v-slot="{ href, navigate }" :to="to" custom>
    <NButton tag="a" :type="type" :href="href" class="link-button" @click="navigate"><slot /></NButton>
  </RouterLink>
</template>

<style scoped>
.link-button:hover {
  text-decoration: none;
}
</style>
