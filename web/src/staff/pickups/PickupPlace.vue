<!-- Where the household is. Without tiles, one pin on a plain ground would say nothing. -->
<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import PinMap from '../../shared/map/PinMap.vue';
import { useLoad } from '../../shared/useLoad';
import type { StaffPickup } from '../records';

defineProps<{ pickup: StaffPickup }>();
const { data: tiles } = useLoad(() => unwrap(api.GET('/map')));
</script>

<template>
  <PinMap
    v-if="pickup.location && tiles?.tile_url"
    :pins="[{ id: pickup.id, location: pickup.location, label: pickup.address ?? '', icon: 'home' }]"
  />
</template>
