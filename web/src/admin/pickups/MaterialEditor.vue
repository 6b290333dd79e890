<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import MoneyField from '../form/MoneyField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { t } from './pickupsPageWording';

const { record } = defineProps<{ record?: Schemas['Material'] }>();

const edit = useEdit(
  record,
  (material) => ({ name: material?.name ?? '', price_per_kg: material?.price_per_kg }),
  latestIn(() => catalog.materials),
);
const { draft } = edit;

async function save(): Promise<undefined> {
  const body = { name: draft.name, price_per_kg: draft.price_per_kg ?? 0 };
  if (record) await edit.update((headers) => api.PUT('/admin/materials/{id}', { ...at(record.id), headers, body }));
  else await unwrap(api.POST('/admin/materials', { body }));
}
</script>

<template>
  <EditorPage
    resource="materials"
    :record="record"
    :new-title="t.addMaterial"
    :parent="{ to: '/pickups/materials', label: t.tabs.materials }"
    :retirement-effect="t.materialRetirement"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <div class="fields">
        <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.materialExample" required />
        <MoneyField v-model="draft.price_per_kg" :label="t.price" field="price_per_kg" :hint="t.priceHint" required />
      </div>
    </PanelCard>
  </EditorPage>
</template>
