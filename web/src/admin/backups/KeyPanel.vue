<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import FormDialog from '../form/FormDialog.vue';
import TextField from '../form/TextField.vue';
import ActionButton from '../ui/ActionButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import { saveFile } from '../ui/saveFile';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { words } from '../words';
import { t } from './backupWording';

const props = defineProps<{ upkeep: Schemas['Upkeep']; reload: () => Promise<void> }>();

/** Present only while its dialog is open. */
const password = ref<string>();

async function download(): Promise<void> {
  const { text } = await unwrap(api.POST('/admin/secret-key', { body: { password: password.value ?? '' } }));
  saveFile(new Blob([text], { type: 'application/octet-stream' }), 'secret.key');
}

async function confirm(): Promise<void> {
  await unwrap(api.POST('/admin/secret-key/saved'));
  await props.reload();
}
</script>

<template>
  <PanelCard :title="t.key.title" :hint="t.key.hint">
    <NAlert v-if="!upkeep.key_saved" type="warning" :title="t.key.unsaved">{{ t.key.warning }}</NAlert>
    <div class="row">
      <StatusTag v-if="upkeep.key_saved" :label="t.key.saved" tone="good" />
      <NButton size="small" @click="password = ''">{{ t.key.download }}</NButton>
      <ActionButton v-if="!upkeep.key_saved" :label="t.key.confirm" :action="confirm" />
    </div>
    <TechnicalDetails :summary="t.key.where" :text="upkeep.key_path" />
  </PanelCard>

  <FormDialog
    v-if="password !== undefined"
    :title="t.key.title"
    :action="t.download"
    :save="download"
    @close="password = undefined"
  >
    <TextField
      v-model="password"
      :label="words.password"
      field="password"
      autocomplete="current-password"
      :hint="t.key.passwordHint"
      required
    />
  </FormDialog>
</template>
