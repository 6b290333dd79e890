<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { useCorrection, useField, type FieldProps } from './form';

const props = defineProps<FieldProps & { empty?: boolean }>();
defineSlots<{ default(props: { status: 'error' | undefined }): unknown }>();

const t = defineMessages({ missing: '请填写此项' }, { missing: 'This is required' });

const error = computed(
  useField({
    path: () => props.field,
    label: () => props.label,
    complaint: () => (props.required && props.empty ? t.missing : props.complaint),
  }),
);
const corrected = useCorrection(() => props.field);
</script>

<template>
  <div class="field" role="group" :aria-label="label" @input="corrected">
    <span class="label">{{ label }}<span v-if="required" class="mark" aria-hidden="true"> *</span></span>
    <slot :status="error ? 'error' : undefined" />
    <p v-if="error" class="error small" role="alert" data-error>{{ error }}</p>
    <p v-else-if="hint" class="muted small">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 5px;
  min-width: 0;
}

/* For a setting: its name and what it does on the left, its value on the right. */
.beside {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 0 32px;
}

.beside > :deep(:nth-child(2)) {
  grid-area: 1 / 2 / 3;
  align-self: center;
  max-width: 150px;
}

.label {
  font-weight: 500;
}

.mark,
.error {
  color: var(--red);
}

@media (max-width: 640px) {
  .beside {
    column-gap: 16px;
  }

  .beside > :deep(:nth-child(2)) {
    max-width: 120px;
  }
}
</style>
