<!-- The slot stands in if the encoder, which is a download of its own, does not arrive. -->
<script setup lang="ts">
import { useLoad } from '../../shared/useLoad';

const { text } = defineProps<{ text: string; label: string }>();

const {
  data: picture,
  error,
  reload,
} = useLoad(async () => (await import('./drawQrCode')).drawQrCode(text), [() => text]);
</script>

<template>
  <slot v-if="error" :error="error" :reload="reload" />
  <div v-else class="square">
    <svg v-if="picture" :viewBox="`0 0 ${picture.side} ${picture.side}`" role="img" :aria-label="label">
      <path :d="picture.path" />
    </svg>
  </div>
</template>

<style scoped>
.square {
  width: 232px;
  height: 232px;
  margin: -8px auto;
}

/* A browser's forced dark mode would make it unreadable. */
svg {
  display: block;
  background: #fff;
  color-scheme: only light;
  fill: #000;
  shape-rendering: crispEdges;
}
</style>
