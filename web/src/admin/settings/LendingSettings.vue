<script setup lang="ts">
import { api } from '../../shared/api';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import RulesForm from '../form/RulesForm.vue';
import SwitchField from '../form/SwitchField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import { LENDING_LAYOUT, t, type LendingNumber } from './lendingRules';
import SettingField from './SettingField.vue';
import type { AllSettings } from './settings';
import { t as common } from './settingsWording';

const props = defineProps<{ settings: AllSettings['lending']; readLatest: () => Promise<AllSettings['lending']> }>();

const edit = useEdit(props.settings, ({ values }) => structuredClone(values), props.readLatest);
const { draft } = edit;
const numbers: Partial<Record<LendingNumber, number>> = draft;

const keysIn = (panel: string) =>
  (Object.keys(LENDING_LAYOUT) as LendingNumber[]).filter((key) => LENDING_LAYOUT[key][0] === panel);
const save = () => edit.update((headers) => api.PUT('/admin/settings/lending', { headers, body: draft }));
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard v-for="(title, whose) in t.terms" :key="whose" :title="title" :hint="t.termsHints[whose]">
      <SwitchField
        v-if="whose === 'shared'"
        v-model="draft.sharing"
        :label="t.sharing.label"
        field="sharing"
        :hint="t.sharing.about"
      />
      <div class="fields">
        <NumberField
          v-model="draft[whose].loan_days"
          :label="t.loanDays"
          :field="`${whose}.loan_days`"
          :unit="common.units.days"
          required
        />
        <MoneyField v-model="draft[whose].deposit" :label="t.deposit" :field="`${whose}.deposit`" required />
        <MoneyField v-model="draft[whose].daily_fine" :label="t.dailyFine" :field="`${whose}.daily_fine`" required />
        <MoneyField
          v-model="draft[whose].compensation"
          :label="t.compensation"
          :field="`${whose}.compensation`"
          required
        />
      </div>
    </PanelCard>
    <PanelCard v-for="(title, panel) in t.panels" :key="panel" :title="title">
      <SettingField
        v-for="key in keysIn(panel)"
        :key="key"
        v-model="numbers[key]"
        v-bind="t.numbers[key]"
        :field="key"
        :unit="common.units[LENDING_LAYOUT[key][1]]"
        :usual="settings.defaults[key]"
      />
    </PanelCard>
    <PanelCard>
      <SwitchField v-model="draft.isbn_lookup" :label="t.lookup.label" field="isbn_lookup" :hint="t.lookup.about" />
    </PanelCard>
  </RulesForm>
</template>
