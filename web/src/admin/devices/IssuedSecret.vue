<!-- A device's connection settings, while its secret is new. Otherwise the slot. -->
<script setup lang="ts">
import { computed, onUnmounted } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { catalog } from '../catalog';
import { byId } from '../lists';
import ConnectionCard from './ConnectionCard.vue';
import { issuedSecret } from './secrets';

const { deviceId } = defineProps<{ deviceId: string }>();
const device = computed(() => byId(catalog.devices, deviceId));

const route = useRoute();
const router = useRouter();
onUnmounted(() => (issuedSecret.value = undefined));

function dismiss(): void {
  issuedSecret.value = undefined;
  if (route.query.guided) void router.push('/');
}
</script>

<template>
  <ConnectionCard
    v-if="device && issuedSecret?.deviceId === deviceId"
    :device="device"
    :secret="issuedSecret.secret"
    @done="dismiss"
  />
  <slot v-else />
</template>
