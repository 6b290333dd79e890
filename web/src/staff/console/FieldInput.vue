<script setup lang="ts">
import { NInput, NInputNumber, NSelect } from 'naive-ui';
import { computed } from 'vue';
import DayPicker from '../../admin/ui/DayPicker.vue';
import SegmentedChoice from '../../admin/ui/SegmentedChoice.vue';
import TimePicker from '../../admin/ui/TimePicker.vue';
import { currencySymbol } from '../../shared/money';
import { useInput, type Field } from '../field';
import OptionList from '../OptionList.vue';

const props = defineProps<{ field: Field }>();
const { text, figure, list } = useInput(() => props.field);
const named = computed(() => ({ 'aria-label': props.field.label }));
</script>

<template>
  <NInput
    v-if="field.kind === 'phone' || field.kind === 'text' || field.kind === 'isbn'"
    v-model:value="text"
    placeholder=""
    :maxlength="200"
    :input-props="named"
  />
  <OptionList v-else-if="field.kind === 'list'" v-model="text" :options="field.options" />
  <DayPicker v-else-if="field.kind === 'date'" v-model="text" :label="field.label" />
  <TimePicker v-else-if="field.kind === 'time'" v-model="text" :label="field.label" />
  <SegmentedChoice v-else-if="field.kind === 'choice'" v-model="text" :options="field.options" />
  <NSelect
    v-else-if="field.kind === 'select'"
    v-model:value="text"
    :options="field.options"
    filterable
    :input-props="named"
  />
  <NSelect v-else-if="field.kind === 'several'" v-model:value="list" :options="field.options" multiple placeholder="" />
  <NInputNumber v-else v-model:value="figure" :min="0" :show-button="false" placeholder="" :input-props="named">
    <template v-if="field.kind === 'number'" #suffix>
      <span class="muted">{{ field.unit }}</span>
    </template>
    <template v-else #prefix>
      <span class="muted">{{ currencySymbol() }}</span>
    </template>
  </NInputNumber>
</template>
