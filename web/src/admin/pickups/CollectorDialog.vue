<!-- Enrols a collector, or edits one. -->
<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { take } from '../../staff/action';
import { readCollectors } from '../../staff/pickups/collectors';
import { catalog, hasCollectors } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import MergeNotice from '../form/MergeNotice.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { byId, choices, idInService } from '../lists';
import { words } from '../words';
import { t } from './pickupsPageWording';

const USUAL_CAPACITY = 3;

const { collector, shopId } = defineProps<{ collector?: Schemas['CollectorRecord']; shopId?: string }>();

const edit = useEdit(
  collector,
  (saved) => ({
    phone: '',
    name: saved?.name ?? '',
    shop_id: saved?.shop_id ?? idInService(catalog.shops, shopId),
    capacity: saved?.capacity ?? USUAL_CAPACITY,
  }),
  async (saved) => byId(await readCollectors(), saved.id) ?? saved,
);
const { draft } = edit;

async function save(): Promise<void> {
  const body = { shop_id: draft.shop_id, name: draft.name.trim() || undefined, capacity: draft.capacity };
  if (collector)
    await edit.update((headers) => api.PUT('/admin/collectors/{id}', { ...at(collector.id), headers, body }));
  else await unwrap(api.POST('/admin/collectors', { body: { ...body, phone: draft.phone.replace(/\s/g, '') } }));
  hasCollectors.value = true;
}
</script>

<template>
  <FormDialog
    :title="collector ? t.editCollector : t.addCollector"
    :save="() => take(save)"
    :field-of-code="{ already_enrolled: 'phone' }"
  >
    <MergeNotice :edit="edit" />
    <TextField v-if="!collector" v-model="draft.phone" :label="t.phone" field="phone" :hint="t.phoneHint" required />
    <TextField v-model="draft.name" :label="t.name" field="name" :hint="t.nameHint" required />
    <SelectField
      v-if="catalog.shops.length > 1"
      v-model="draft.shop_id"
      :label="words.shop"
      field="shop_id"
      :options="choices(catalog.shops, draft.shop_id)"
      required
    />
    <NumberField v-model="draft.capacity" :label="t.capacity" field="capacity" :unit="t.capacityUnit" required />
  </FormDialog>
</template>
