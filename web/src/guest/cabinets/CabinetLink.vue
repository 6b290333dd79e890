<script setup lang="ts">
import LineIcon from '../../shared/LineIcon.vue';
import CabinetSummary from './CabinetSummary.vue';
import type { Cabinet } from './loadCabinets';

defineProps<{ cabinet: Cabinet }>();
</script>

<template>
  <RouterLink class="card row" :to="`/cabinets/${cabinet.id}`">
    <CabinetSummary :cabinet="cabinet" />
    <LineIcon class="muted" name="forward" :size="16" />
  </RouterLink>
</template>
