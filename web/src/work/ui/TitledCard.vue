<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <section class="card stack" :aria-label="title">
    <h2>{{ title }}</h2>
    <slot />
  </section>
</template>
