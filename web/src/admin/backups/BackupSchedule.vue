<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import RulesForm from '../form/RulesForm.vue';
import SwitchField from '../form/SwitchField.vue';
import { useEdit } from '../form/useEdit';
import SettingField from '../settings/SettingField.vue';
import type { Settings } from '../settings/settings';
import PanelCard from '../ui/PanelCard.vue';
import { t } from './backupWording';

type Schedule = Settings<Schemas['BackupSettings']>;

const props = defineProps<{ settings: Schedule; readLatest: () => Promise<Schedule>; reload: () => Promise<void> }>();

const edit = useEdit(props.settings, ({ values }) => ({ ...values }), props.readLatest);
const { draft } = edit;

async function save(): Promise<void> {
  await edit.update((headers) => api.PUT('/admin/settings/backups', { headers, body: draft }));
  await props.reload();
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard :title="t.schedule.title">
      <SwitchField v-model="draft.nightly" :label="t.schedule.nightly" field="nightly" />
      <SettingField
        v-model="draft.hour"
        field="hour"
        :label="t.schedule.hour"
        :about="t.schedule.hourHint"
        :unit="t.schedule.oClock"
        :usual="settings.defaults.hour"
      />
      <SettingField
        v-model="draft.keep"
        field="keep"
        :label="t.schedule.keep"
        :about="t.schedule.keepHint"
        :unit="t.schedule.copies"
        :usual="settings.defaults.keep"
      />
    </PanelCard>
  </RulesForm>
</template>
