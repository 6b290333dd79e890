<!-- A device's connection settings, while its secret is new. Otherwise the slot. -->
<script setup lang="ts">
import { onUnmounted } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import ConnectionCard from './ConnectionCard.vue';
import { issuedSecret } from './secrets';

defineProps<{ deviceId: string }>();

const route = useRoute();
const router = useRouter();
onUnmounted(() => (issuedSecret.value = undefined));

function dismiss(): void {
  issuedSecret.value = undefined;
  if (route.query.guided) void router.push('/');
}
</script>

<template>
  <ConnectionCard v-if="issuedSecret?.deviceId === deviceId" v-bind="issuedSecret" @done="dismiss" />
  <slot v-else />
</template>
