<!-- The body of an action's form. Each app fills the slots with its own inputs. -->
<script setup lang="ts">
import FormField from '../admin/form/FormField.vue';
import type { FormAction } from './action';
import { isEmpty, type Field } from './field';
import ReasonPicks from './ReasonPicks.vue';
import { t } from './useActionForm';

const reason = defineModel<string>('reason', { required: true });
defineProps<{ action: FormAction; fields: Field[]; summary?: string }>();
defineSlots<{ input(props: { field: Field }): unknown; reason(): unknown }>();
</script>

<template>
  <div>
    <p v-if="action.subject" class="strong">{{ action.subject }}</p>
    <p class="muted">{{ action.effect }}</p>
  </div>
  <div class="inputs">
    <FormField
      v-for="field in fields"
      :key="field.label"
      :class="{ half: field.half }"
      :label="field.label"
      :field="field.field"
      :hint="field.hint"
      :required="field.required"
      :complaint="field.complaint"
      :empty="isEmpty(field)"
    >
      <slot name="input" :field="field" />
    </FormField>
    <p v-if="summary" class="outcome" role="status">{{ summary }}</p>
    <FormField v-if="action.reasons" :label="t.reason" field="reason" required :empty="!reason.trim()">
      <slot name="reason" />
      <ReasonPicks :reasons="action.reasons" @pick="reason = $event" />
    </FormField>
  </div>
</template>

<style scoped>
.inputs {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 12px;
}

.inputs > :not(.half) {
  grid-column: 1 / -1;
}

.outcome {
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--amber-soft);
  font-weight: 500;
}

.inputs:empty {
  display: none;
}
</style>
