<script setup lang="ts">
import { describeLimits } from '../../shared/offerWording';
import { catalog } from '../catalog';
import type { Limited } from './limitsDraft';
import { t } from './offerWording';

defineProps<{ offer: Limited }>();
</script>

<template>
  <td>
    {{ describeLimits(offer.limits, catalog.shops) }}
    <p v-if="offer.valid_days" class="muted small">{{ t.validFor(offer.valid_days) }}</p>
  </td>
</template>
