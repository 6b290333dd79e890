<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import RulesForm from '../form/RulesForm.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import MoneySetting from './MoneySetting.vue';
import { PICKUP_LAYOUT, t, type PickupNumber } from './pickupRules';
import SettingField from './SettingField.vue';
import type { Settings } from './settings';
import { t as common } from './settingsWording';

type Rules = Schemas['PickupRules'];

const props = defineProps<{ settings: Settings<Rules>; readLatest: () => Promise<Settings<Rules>> }>();

const edit = useEdit(props.settings, ({ values }) => ({ ...values }), props.readLatest);
const draft: Partial<Rules> = edit.draft;
const keysIn = (panel: string) =>
  (Object.keys(PICKUP_LAYOUT) as PickupNumber[]).filter((key) => PICKUP_LAYOUT[key][0] === panel);
const save = () => edit.update((headers) => api.PUT('/admin/settings/pickups', { headers, body: edit.draft }));
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard v-for="(title, panel) in t.panels" :key="panel" :title="title">
      <SettingField
        v-for="key in keysIn(panel)"
        :key="key"
        v-model="draft[key]"
        v-bind="t.numbers[key]"
        :field="key"
        :unit="common.units[PICKUP_LAYOUT[key][1]]"
        :usual="settings.defaults[key]"
      />
      <template v-if="panel === 'paying'"
        ><MoneySetting
          v-for="(amount, key) in t.amounts"
          :key="key"
          v-model="draft[key]"
          v-bind="amount"
          :field="key"
          :usual="settings.defaults[key]"
      /></template>
    </PanelCard>
  </RulesForm>
</template>
