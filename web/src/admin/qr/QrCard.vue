<script setup lang="ts">
// Every length is in em, so that one design prints at any size.
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { publicLink } from '../../shared/site';
import QrCode from '../ui/QrCode.vue';
import { t } from './qrWording';

export interface Place {
  kind: 'spaces' | 'cabinets';
  id: string;
  name: string;
}

/** Without a `place`, the card is the shop's. */
const props = defineProps<{ shop: Schemas['Shop']; place?: Place }>();

const kind = computed(() => props.place?.kind ?? 'shops');
const name = computed(() => (props.place ?? props.shop).name);
const url = computed(() => publicLink(`/${kind.value}/${(props.place ?? props.shop).id}`));
const steps = computed(() => (kind.value === 'cabinets' ? t.cabinetSteps : t.steps));
</script>

<template>
  <article :aria-label="name">
    <header>
      <p class="shop">{{ place ? shop.name : shop.address }}</p>
      <h2 :class="{ long: name.length > 9 }">{{ name }}</h2>
    </header>
    <div class="code"><QrCode :value="url" type="svg" error-correction-level="Q" /></div>
    <footer>
      <p class="call">{{ t.calls[kind] }}</p>
      <p class="steps">{{ steps.join(' › ') }}</p>
      <p v-if="shop.phone" class="phone">{{ t.phone(shop.phone) }}</p>
    </footer>
  </article>
</template>

<style scoped>
article {
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: space-evenly;
  padding: 0.6em 1.4em;
  outline: 0.2mm dashed var(--faint);
  outline-offset: -0.1mm;
  overflow: hidden;
  line-height: 1.3;
  text-align: center;
  overflow-wrap: anywhere;
}

.shop,
h2 {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  overflow: hidden;
}

h2 {
  font-size: 2.2em;
}

h2.long {
  font-size: 1.6em;
}

/* The padding is the quiet margin that scanners need. */
.code {
  flex: none;
  width: 16.5em;
  height: 16.5em;
  padding: 1.6em;
  border: 0.2em solid var(--green);
  border-radius: 1.2em;
}

.code :deep(*) {
  display: block;
  width: 100% !important;
  height: 100% !important;
}

.call {
  color: var(--green);
  font-size: 1.4em;
  font-weight: 650;
}

.shop,
.steps,
.phone {
  color: var(--muted);
  font-size: 0.9em;
}

.steps {
  margin: 0.3em 0 0.9em;
  color: inherit;
}
</style>
