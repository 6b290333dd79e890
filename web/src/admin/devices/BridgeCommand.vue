<!-- The command that connects a board in the shop as this device. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import CopyBlock from '../ui/CopyBlock.vue';
import { bridgeCommand, type Login } from './connectionSettings';
import { t } from './connectionWording';
import { t as drivers } from './driverWording';

const BOARDS = ['lock_board', 'modbus'] as const;
const USUAL_PLACE = '/dev/ttyUSB0';

const { login, usedChannels } = defineProps<{ login: Login; usedChannels: number }>();

const driver = ref<string>(BOARDS[0]);
const place = ref('');
const channels = ref<number>();
const boards = computed(() => BOARDS.map((value) => ({ value, label: drivers.models[value].label })));
const command = computed(() =>
  bridgeCommand(login, {
    driver: driver.value,
    place: place.value.trim() || USUAL_PLACE,
    channels: channels.value ?? usedChannels,
  }),
);
</script>

<template>
  <details>
    <summary>{{ t.bridge }}</summary>
    <div class="stack">
      <p class="muted">{{ t.bridgeHow }}</p>
      <div class="fields">
        <SelectField v-model="driver" :label="t.board" :options="boards" />
        <TextField v-model="place" :label="t.place" :placeholder="USUAL_PLACE" />
        <NumberField v-model="channels" :label="t.channels" :placeholder="String(usedChannels)" :min="1" :max="255" />
      </div>
      <CopyBlock :text="command" />
    </div>
  </details>
</template>

<style scoped>
summary {
  color: var(--green);
  cursor: pointer;
}

.stack {
  margin-top: 12px;
}
</style>
