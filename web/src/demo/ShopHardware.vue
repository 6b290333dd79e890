<script setup lang="ts">
import type { Schemas } from '../shared/api';
import DeviceCard from './DeviceCard.vue';

defineProps<{ name: string; devices: Schemas['VirtualDevice'][] }>();
const emit = defineEmits<{ plug: [deviceId: string, pluggedIn: boolean] }>();
</script>

<template>
  <section :aria-label="name">
    <h2>{{ name }}</h2>
    <div class="devices">
      <DeviceCard v-for="device in devices" :key="device.id" :device="device" @plug="emit('plug', device.id, $event)" />
      <slot />
    </div>
  </section>
</template>

<style scoped>
h2 {
  margin: 6px 0 8px;
  font-size: 16px;
}

.devices {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
}
</style>
