<!-- Who was offered a pickup, and what each did about it. -->
<script setup lang="ts">
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Status } from '../../admin/ui/tone';
import { formatDistance } from '../../guest/nearby/position';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { toMillis } from '../../shared/time';
import { t } from './pickupWording';

type Offer = Schemas['PickupOfferRecord'];

defineProps<{ offers: Offer[] }>();

function statusOf({ state, expires_at }: Offer): Status {
  if (state === 'open' && toMillis(expires_at) <= now.value) return { label: t.lapsed, tone: 'quiet' };
  return { label: t.offerStates[state], tone: state === 'accepted' ? 'good' : state === 'open' ? 'coming' : 'quiet' };
}

function describeWay({ distance_m, by_road }: Offer): string {
  return distance_m == null ? t.assigned : (by_road ? t.byRoad : t.away)(formatDistance(distance_m));
}
</script>

<template>
  <p v-if="offers.length === 0" class="muted">{{ t.noOffers }}</p>
  <ul v-else>
    <li v-for="offer in offers" :key="offer.collector_id" class="spread">
      <div>
        <p>{{ offer.collector_name ?? t.unnamed }}</p>
        <p class="muted small">{{ describeWay(offer) }}</p>
      </div>
      <StatusTag v-bind="statusOf(offer)" />
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  gap: 10px;
  margin: 0;
  padding: 0;
  list-style: none;
  overflow-wrap: anywhere;
}
</style>
