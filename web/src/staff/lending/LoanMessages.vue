<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import JournalSteps from '../JournalSteps.vue';
import { messageStep, t } from './cabinetMessages';

defineProps<{ messages: Schemas['DeviceMessage'][]; zone: string }>();
</script>

<template>
  <JournalSteps v-if="messages.length > 0" :steps="messages.map((message) => messageStep(message, zone))" />
  <p v-else class="muted">{{ t.none }}</p>
</template>
