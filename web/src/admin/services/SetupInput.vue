<!-- The input for one field of the table in services.ts. -->
<script setup lang="ts">
import { computed } from 'vue';
import ChecksField from '../form/ChecksField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import SwitchField from '../form/SwitchField.vue';
import TextField from '../form/TextField.vue';
import { optionsOf, words } from '../words';
import type { Template, Value } from './accountDraft';
import { explainField } from './fieldWording';
import KeyField from './KeyField.vue';
import type { Account, NamedField, Service } from './services';
import { t, topics } from './serviceWording';
import TemplateList from './TemplateList.vue';

const LONGEST_URL = 2000;

const value = defineModel<Value>({ required: true });
const { service, field, record } = defineProps<{ service: Service; field: NamedField; record?: Account }>();

const common = computed(() => {
  const { label, hint } = explainField(service, field.name);
  return { label, hint: field.fixed ? `${hint} ${t.fixed}` : hint, field: `setup.${field.name}` };
});

/** The field's kind says which type its value has. */
const as = <T extends Value>() => computed({ get: () => value.value as T, set: (next) => (value.value = next) });
const key = as<string | undefined>();
const text = as<string>();
const on = as<boolean>();
const figure = as<number | undefined>();
const list = as<string[]>();
const templates = as<Template[]>();
</script>

<template>
  <KeyField
    v-if="field.secret || field.kind === 'file'"
    v-model="key"
    v-bind="common"
    :kind="field.kind"
    :required="!field.optional"
    :saved="!!record?.secrets.includes(field.name)"
  />
  <TextField
    v-else-if="field.kind === 'text'"
    v-model="text"
    v-bind="common"
    :required="!field.optional"
    :disabled="field.fixed && !!record"
    :maxlength="LONGEST_URL"
  />
  <SwitchField v-else-if="field.kind === 'switch'" v-model="on" v-bind="common" />
  <NumberField
    v-else-if="field.kind === 'minutes'"
    v-model="figure"
    v-bind="common"
    class="beside"
    :unit="words.minutes"
    :placeholder="t.atOnce"
  />
  <NumberField v-else-if="field.kind === 'percent'" v-model="figure" v-bind="common" class="beside" unit="%" />
  <SelectField v-else-if="field.kind === 'region'" v-model="text" v-bind="common" :options="optionsOf(t.regions)" />
  <SelectField
    v-else-if="field.kind === 'phones'"
    v-model="list"
    v-bind="common"
    :options="[]"
    :placeholder="t.typePhone"
    free-text
    required
  />
  <TemplateList v-else-if="field.kind === 'templates'" v-model="templates" v-bind="common" :service="service" />
  <ChecksField
    v-else
    v-model="list"
    v-bind="common"
    :options="optionsOf(field.kind === 'topics' ? topics.staff : topics.webhook)"
    required
  />
</template>
