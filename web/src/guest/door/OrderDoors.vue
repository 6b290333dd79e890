<script setup lang="ts">
import CancelButton from '../orders/CancelButton.vue';
import type { OrderProps } from '../orders/orderProps';
import { hasVisit } from '../orders/status';
import DoorControls from './DoorControls.vue';
import { openDoor } from './openDoor';

defineProps<OrderProps>();
</script>

<template>
  <DoorControls
    :access="order"
    :doorway="{ order_id: order.id }"
    :request="(door) => openDoor(order.id, door)"
    :refresh="refresh"
    :street-only="!hasVisit(order)"
  >
    <CancelButton v-if="order.locked_out && order.cancellation_fee != null" :order="order" :refresh="refresh" />
  </DoorControls>
</template>
