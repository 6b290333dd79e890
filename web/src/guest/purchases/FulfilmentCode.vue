<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatFulfilmentCode } from '../../shared/salesWording';
import { useLoad } from '../../shared/useLoad';

const { code } = defineProps<{ code: string }>();

const t = defineMessages({ picture: '取货二维码' }, { picture: 'QR code for staff to scan' });

// The encoder is a download of its own. If that fails, staff can still type the digits.
const { data: picture, error } = useLoad(async () => (await import('./drawQrCode')).drawQrCode(code), [() => code]);
</script>

<template>
  <div class="centred">
    <div v-if="!error" class="square">
      <svg v-if="picture" :viewBox="`0 0 ${picture.side} ${picture.side}`" role="img" :aria-label="t.picture">
        <path :d="picture.path" />
      </svg>
    </div>
    <p class="figure">{{ formatFulfilmentCode(code) }}</p>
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

p {
  position: relative;
  font-size: 26px;
  font-weight: 700;
  letter-spacing: 1px;
}
</style>
