<!-- A coupon or an hour card: what it is worth on the stub, and its terms beside that. -->
<script setup lang="ts">
defineProps<{ value: string; caption?: string; name: string; terms: (string | null | undefined)[]; spent?: boolean }>();
</script>

<template>
  <article class="card row">
    <p class="stub centred" :class="spent ? 'tone-quiet' : 'tone-good'">
      <strong>{{ value }}</strong> <small>{{ caption }}</small>
    </p>
    <div class="terms grow">
      <h3>{{ name }}</h3>
      <p v-for="(term, index) in terms" :key="index" class="muted">{{ term }}</p>
    </div>
    <slot />
  </article>
</template>

<style scoped>
article {
  gap: 12px;
  padding: 0 14px 0 0;
  overflow: hidden;
}

.stub {
  display: grid;
  align-content: center;
  align-self: stretch;
  width: min(108px, 28vw);
  min-height: 84px;
  padding: 8px 4px;
  border-right: 2px dotted var(--card);
  line-height: 1.3;
}

strong {
  font-size: 19px;
}

small {
  font-size: 12px;
}

.terms {
  padding: 12px 0;
}
</style>
