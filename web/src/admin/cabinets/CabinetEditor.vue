<script setup lang="ts">
import { computed, watch } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import type { Cabinet } from '../../staff/records';
import { cabinetRunBy, catalog, latestIn } from '../catalog';
import { showSecretOf } from '../devices/secrets';
import EditorPage from '../form/EditorPage.vue';
import { fromLocationDraft, toLocationDraft } from '../form/location';
import LocationPanel from '../form/LocationPanel.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { choices, idInService, ofShop } from '../lists';
import ChoiceCards from '../ui/ChoiceCards.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PanelCard from '../ui/PanelCard.vue';
import { cardsOf, words } from '../words';
import { t } from './setUpWording';

const NEW_DEVICE = 'new';
const MOST_CELLS = 512;

const { record } = defineProps<{ record?: Cabinet }>();

const edit = useEdit(
  record,
  (cabinet) => ({
    name: cabinet?.name ?? '',
    shop_id: cabinet?.shop_id ?? idInService(catalog.shops),
    cells: cabinet?.cells,
    device_id: cabinet?.device_id ?? NEW_DEVICE,
    sensing: cabinet?.sensing ?? 'presence',
    ...toLocationDraft(cabinet?.location),
  }),
  latestIn(() => catalog.cabinets),
);
const { draft } = edit;

const devices = computed(() => {
  const spare = ofShop(catalog.devices, draft.shop_id).filter(
    ({ id, outputs }) => id === record?.device_id || (outputs.length === 0 && !cabinetRunBy(id)),
  );
  return [{ value: NEW_DEVICE, label: t.newDevice }, ...choices(spare, draft.device_id)];
});
watch(
  () => draft.shop_id,
  () => (draft.device_id = NEW_DEVICE),
);

/** It becomes the draft's choice, so that a cabinet which is refused does not get a second one. */
async function addDevice(): Promise<void> {
  const name = t.deviceName(draft.name.trim().slice(0, 100));
  const device = await unwrap(api.POST('/admin/devices', { body: { name, shop_id: draft.shop_id, driver: 'wuren' } }));
  showSecretOf(device);
  catalog.devices = [...catalog.devices, { ...device, secret: undefined }];
  draft.device_id = device.id;
}

async function save(): Promise<string> {
  if (draft.device_id === NEW_DEVICE) await addDevice();
  const { name, shop_id, cells = 0, device_id, sensing } = draft;
  const body = { name, shop_id, cells, device_id, sensing, location: fromLocationDraft(draft) };
  if (record) await edit.update((headers) => api.PUT('/admin/cabinets/{id}', { ...at(record.id), headers, body }));
  const { id } = record ?? (await unwrap(api.POST('/admin/cabinets', { body })));
  return `/cabinets/${id}`;
}
</script>

<template>
  <NeededFirst v-if="!draft.shop_id" missing="shops" />
  <EditorPage
    v-else
    resource="cabinets"
    :record="record"
    :new-title="words.addCabinet"
    :parent="record ? { to: `/cabinets/${record.id}`, label: record.name } : { to: '/cabinets', label: words.cabinets }"
    :retirement-effect="t.retirementEffect"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <div class="fields">
        <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
        <SelectField
          v-model="draft.shop_id"
          :label="words.shop"
          field="shop_id"
          :options="choices(catalog.shops, draft.shop_id)"
          :disabled="!!record"
        />
      </div>
      <div class="fields">
        <NumberField
          v-model="draft.cells"
          :label="t.cellCount"
          field="cells"
          :unit="t.cellUnit"
          :min="1"
          :max="MOST_CELLS"
          :hint="t.cellsHint"
          required
        />
        <SelectField
          v-model="draft.device_id"
          :label="t.device"
          field="device_id"
          :options="devices"
          :hint="draft.device_id === NEW_DEVICE ? t.newDeviceHint : t.deviceHint"
        />
      </div>
    </PanelCard>
    <PanelCard :title="t.sensing" :hint="t.sensingHint">
      <ChoiceCards v-model="draft.sensing" :options="cardsOf(t.sensings)" />
    </PanelCard>
    <LocationPanel :model-value="draft" :lead="t.locationLead" />
  </EditorPage>
</template>
