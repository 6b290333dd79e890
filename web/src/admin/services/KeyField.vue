<!-- A secret, a key or a certificate. Of a saved secret, it can only say that there is one. -->
<script setup lang="ts">
import { NButton, NInput, useMessage } from 'naive-ui';
import { computed } from 'vue';
import FormField from '../form/FormField.vue';
import CopyField from '../ui/CopyField.vue';
import FileButton from '../ui/FileButton.vue';
import StatusTag from '../ui/StatusTag.vue';
import { makeSigningSecret } from './accountDraft';
import type { SetupField } from './services';
import { t } from './serviceWording';

const LARGEST_FILE_BYTES = 20_000;

/** Undefined while the saved one is kept. */
const value = defineModel<string | undefined>({ required: true });
const props = defineProps<{
  label: string;
  hint: string;
  kind: SetupField['kind'];
  required: boolean;
  saved: boolean;
}>();
const message = useMessage();

const advice = computed(() => {
  if (value.value === undefined) return undefined;
  return props.saved && !props.required ? `${props.hint} ${t.blankClears}` : props.hint;
});

async function read(file: File): Promise<void> {
  const text = file.size <= LARGEST_FILE_BYTES ? await file.text() : '';
  // Bytes that are not text are read as the replacement character.
  if (text.trim() && !text.includes('\uFFFD')) value.value = text;
  else message.error(t.notKeyFile);
}
</script>

<template>
  <FormField v-slot="{ status }" :label="label" :hint="advice" :required="required" :empty="value?.trim() === ''">
    <div v-if="value === undefined" class="row">
      <StatusTag :label="t.secretSaved" tone="good" />
      <NButton size="small" @click="value = kind === 'made' ? makeSigningSecret() : ''">{{ t.replace }}</NButton>
    </div>
    <div v-else class="entry">
      <CopyField v-if="kind === 'made'" :label="label" :text="value" />
      <NInput
        v-else
        v-model:value="value"
        :type="kind === 'file' ? 'textarea' : 'text'"
        :rows="2"
        :status="status"
        :placeholder="kind === 'file' ? t.paste : ''"
        :input-props="{ 'aria-label': label, autocomplete: 'off', spellcheck: false }"
      />
      <FileButton v-if="kind === 'file'" accept=".pem,.crt,.cer,.key,.txt" @pick="read($event[0])">
        {{ t.chooseFile }}
      </FileButton>
      <NButton v-if="saved" quaternary @click="value = undefined">{{ t.keepSaved }}</NButton>
    </div>
  </FormField>
</template>

<style scoped>
.entry {
  display: flex;
  align-items: start;
  gap: 8px;
}

.entry > :first-child {
  flex: 1;
}
</style>
