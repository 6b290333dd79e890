<script setup lang="ts">
import PinMap from '../../shared/map/PinMap.vue';
import type { StaffPickup } from '../records';

defineProps<{ pickup: StaffPickup }>();
</script>

<template>
  <PinMap
    v-if="pickup.location"
    :pins="[{ id: pickup.id, location: pickup.location, label: pickup.address ?? '', icon: 'home' }]"
  />
</template>
