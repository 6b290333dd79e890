<script setup lang="ts">
import { ref, watch } from 'vue';
import { currencySymbol } from '../../shared/money';
import { useInput, type Field } from '../../staff/field';
import OptionList from '../../staff/OptionList.vue';
import ChoiceRow from './ChoiceRow.vue';
import IsbnInput from './IsbnInput.vue';
import SelectInput from './SelectInput.vue';
import TextInput from './TextInput.vue';

const props = defineProps<{ field: Field }>();
const { text, figure, list } = useInput(() => props.field);

// Kept apart from the value, so that rounding never rewrites what is being typed.
const typed = ref<string | number | null>(figure.value);
watch(typed, (next) => (figure.value = typeof next === 'number' ? next : null));

function toggle(value: string): void {
  list.value = list.value.includes(value) ? list.value.filter((other) => other !== value) : [...list.value, value];
}
</script>

<template>
  <ChoiceRow v-if="field.kind === 'choice'" :options="field.options" :chosen="[text]" @choose="text = $event" />
  <ChoiceRow v-else-if="field.kind === 'several'" :options="field.options" :chosen="list" @choose="toggle" />
  <OptionList v-else-if="field.kind === 'list'" v-model="text" :options="field.options" />
  <IsbnInput v-else-if="field.kind === 'isbn'" v-model="text" :label="field.label" />
  <SelectInput v-else-if="field.kind === 'select'" v-model="text" :options="field.options" :aria-label="field.label" />
  <TextInput
    v-else-if="field.kind === 'money' || field.kind === 'number'"
    v-model="typed"
    type="number"
    inputmode="decimal"
    :prefix="field.kind === 'money' ? currencySymbol() : undefined"
    :unit="field.kind === 'number' ? field.unit : undefined"
    :aria-label="field.label"
  />
  <TextInput v-else v-model="text" :type="field.kind === 'phone' ? 'tel' : field.kind" :aria-label="field.label" />
</template>
