<script setup lang="ts">
import { api } from '../../shared/api';
import RulesForm from '../form/RulesForm.vue';
import ShopsField from '../form/ShopsField.vue';
import { useEdit } from '../form/useEdit';
import { unlessEmpty } from '../form/window';
import PanelCard from '../ui/PanelCard.vue';
import MoneySetting from './MoneySetting.vue';
import type { AllSettings } from './settings';
import { t } from './settingsWording';

const props = defineProps<{ settings: AllSettings['wallet']; readLatest: () => Promise<AllSettings['wallet']> }>();

const edit = useEdit(
  props.settings,
  ({ values }) => ({ shop_ids: values.shop_ids ?? [], daily_transfer_limit: values.daily_transfer_limit }),
  props.readLatest,
);
const { draft } = edit;

function save(): Promise<void> {
  const body = { ...draft, shop_ids: unlessEmpty(draft.shop_ids) ?? null };
  return edit.update((headers) => api.PUT('/admin/settings/wallet', { headers, body }));
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard>
      <ShopsField v-model="draft.shop_ids" :label="t.honouring" field="shop_ids" :hint="t.honouringHint" />
    </PanelCard>
    <PanelCard>
      <MoneySetting
        v-model="draft.daily_transfer_limit"
        field="daily_transfer_limit"
        :label="t.transferLimit"
        :about="t.transferLimitHint"
        :usual="settings.defaults.daily_transfer_limit"
      />
    </PanelCard>
  </RulesForm>
</template>
