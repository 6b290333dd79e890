<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { describeLimits } from '../../shared/offerWording';
import { catalog } from '../catalog';
import { t } from './offerWording';

defineProps<{ offer: Schemas['CouponOffer'] | Schemas['CardOffer'] }>();
</script>

<template>
  <td>
    {{ describeLimits(offer.limits, catalog.shops) }}
    <p v-if="offer.valid_days" class="muted small">{{ t.validFor(offer.valid_days) }}</p>
  </td>
</template>
