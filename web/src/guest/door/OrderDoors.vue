<script setup lang="ts">
import CancelButton from '../orders/CancelButton.vue';
import type { OrderProps } from '../orders/orderProps';
import { hasVisit } from '../orders/status';
import MoveOffer from '../visit/MoveOffer.vue';
import DoorControls from './DoorControls.vue';
import { openDoor, requestCode } from './openDoor';

defineProps<OrderProps>();
</script>

<template>
  <DoorControls
    :access="order"
    :doorway="{ order_id: order.id }"
    :request="(door) => openDoor(order.id, door)"
    :request-code="(door) => requestCode(order.id, door)"
    :refresh="refresh"
    :street-only="!hasVisit(order)"
  >
    <MoveOffer
      v-if="order.locked_out && order.can_move_until && !order.reported"
      :order="order"
      :refresh="refresh"
      :until="order.can_move_until"
      beside-door
    />
    <CancelButton v-if="order.locked_out && order.cancellation_fee != null" :order="order" :refresh="refresh" />
  </DoorControls>
</template>
