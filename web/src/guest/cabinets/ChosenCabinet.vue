<!-- The cabinet whose cell is about to open, with a way to choose another. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CabinetSummary from './CabinetSummary.vue';
import type { Cabinet } from './loadCabinets';
import OfflineNotice from './OfflineNotice.vue';

defineProps<{ cabinet: Cabinet }>();
const emit = defineEmits<{ change: [] }>();

const t = defineMessages(
  { change: '更换', warning: '格口会立刻打开，请确认您就在这个书柜前。' },
  { change: 'Change', warning: 'A cell opens at once, so make sure that you are standing at this cabinet.' },
);
</script>

<template>
  <div class="row">
    <CabinetSummary :cabinet="cabinet" />
    <button class="link" type="button" @click="emit('change')">{{ t.change }}</button>
  </div>
  <OfflineNotice v-if="!cabinet.online" />
  <p>{{ t.warning }}</p>
</template>

<style scoped>
button {
  height: 44px;
  font-size: 14px;
}
</style>
