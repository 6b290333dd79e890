<script setup lang="ts" generic="Values extends Partial<Record<NumberSetting, number>>">
import RulesForm from '../form/RulesForm.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import SettingField from './SettingField.vue';
import { LAYOUT, type NumberSetting, type Settings, type Write } from './settings';
import { t } from './settingsWording';

const props = defineProps<{
  settings: Settings<Values>;
  readLatest: () => Promise<Settings<Values>>;
  write: Write<Values>;
}>();

const edit = useEdit(props.settings, ({ values }) => ({ ...values }), props.readLatest);
const draft: Partial<Record<NumberSetting, number>> = edit.draft;
const { defaults } = props.settings;

const keys = (Object.keys(LAYOUT) as NumberSetting[]).filter((key) => key in defaults);
const panelOf = (key: NumberSetting) => LAYOUT[key][0];
const unitOf = (key: NumberSetting) => t.units[LAYOUT[key][1]];

const save = () => edit.update((headers) => props.write({ headers, body: edit.draft }));
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard v-for="panel in new Set(keys.map(panelOf))" :key="panel" :title="t.panels[panel]">
      <SettingField
        v-for="key in keys.filter((key) => panelOf(key) === panel)"
        :key="key"
        v-model="draft[key]"
        v-bind="t.numbers[key]"
        :field="key"
        :unit="unitOf(key)"
        :usual="defaults[key]"
      />
    </PanelCard>
  </RulesForm>
</template>
