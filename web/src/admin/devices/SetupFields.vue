<!-- The set-up that one driver needs. -->
<script setup lang="ts">
import { computed } from 'vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import SwitchField from '../form/SwitchField.vue';
import TextField from '../form/TextField.vue';
import { can } from '../session';
import { optionsOf } from '../words';
import { DRIVERS, type Driver, type SetupField } from './drivers';
import { t } from './driverWording';
import type { SetupDraft } from './setupDraft';

const TEMPLATE_EXAMPLE = '{"cmd":"tts","msg":"{text}"}';

const draft = defineModel<SetupDraft>({ required: true });
const { driver } = defineProps<{ driver: Driver }>();

const has = (field: SetupField) => DRIVERS[driver].fields.includes(field);
const sensesDoors = computed(() => !has('door_inputs') || draft.value.door_inputs);
</script>

<template>
  <p v-if="has('lock_id')" class="muted">{{ t.ttlockAccount }}</p>
  <p v-if="has('address')" class="muted">{{ t.boardReach }}</p>
  <div class="fields">
    <TextField
      v-if="has('address')"
      v-model="draft.address"
      v-bind="t.address"
      field="setup.address"
      placeholder="192.168.1.200:502"
      :disabled="!can('administer')"
      required
    />
    <NumberField
      v-if="has('unit')"
      v-model="draft.unit"
      v-bind="t.unit"
      field="setup.unit"
      placeholder="1"
      :min="1"
      :max="247"
    />
    <SelectField
      v-if="has('framing')"
      v-model="draft.framing"
      :label="t.framing"
      field="setup.framing"
      :options="optionsOf(t.framings)"
    />
    <NumberField v-if="has('lock_id')" v-model="draft.lock_id" v-bind="t.lockId" field="setup.lock_id" required />
    <TextField
      v-if="has('url')"
      v-model="draft.url"
      v-bind="t.url"
      field="setup.url"
      placeholder="http://192.168.1.50/"
      :maxlength="2000"
      :disabled="!can('administer')"
      required
    />
    <SelectField
      v-if="has('format')"
      v-model="draft.format"
      :label="t.format"
      field="setup.format"
      :options="optionsOf(t.formats)"
    />
    <NumberField
      v-if="has('pulse_ms')"
      v-model="draft.pulse_seconds"
      v-bind="t.pulse"
      field="setup.pulse_ms"
      placeholder="3"
      :unit="t.seconds"
      :decimals="1"
    />
  </div>
  <TextField
    v-if="has('template')"
    v-model="draft.template"
    v-bind="t.template"
    field="setup.template"
    :placeholder="TEMPLATE_EXAMPLE"
    :rows="2"
    :maxlength="2000"
    required
  />
  <SwitchField v-if="has('keypad')" v-model="draft.keypad" v-bind="t.keypad" field="setup.keypad" />
  <SwitchField v-if="has('offline_codes') && draft.keypad" v-model="draft.offline_codes" v-bind="t.offlineCodes" />
  <SwitchField v-if="has('door_inputs')" v-model="draft.door_inputs" v-bind="t.doorInputs" />
  <SwitchField v-if="has('inverted') && sensesDoors" v-model="draft.inverted" v-bind="t.inverted" />
</template>

<style scoped>
.fields {
  grid-template-columns: repeat(3, minmax(0, 1fr));
}

.fields:empty {
  display: none;
}

@media (max-width: 640px) {
  .fields {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
