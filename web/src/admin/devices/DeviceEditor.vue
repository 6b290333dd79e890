<script setup lang="ts">
import { computed, watch } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { roleName } from '../../shared/vocabulary';
import { cabinetRunBy, catalog, choices, idInService, latestIn, ofShop } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import ListPanel from '../form/ListPanel.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import NeededFirst from '../ui/NeededFirst.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { servedByDefault, t } from './deviceWording';
import { showSecretOf } from './secrets';

type Output = Required<Schemas['OutputInput']>;
const ROLES: Output['role'][] = ['door', 'street_door', 'power', 'light', 'speaker'];

const { record } = defineProps<{ record?: Schemas['Device'] }>();
const edit = useEdit(
  record,
  (device) => ({
    name: device?.name ?? '',
    shop_id: device?.shop_id ?? idInService(catalog.shops),
    driver: device?.driver ?? 'wuren',
    silent_minutes: device?.silent_minutes,
    outputs: (device?.outputs ?? []).map(({ channel, role, space_ids }): Output => ({ channel, role, space_ids })),
  }),
  latestIn(() => catalog.devices),
);
const { draft } = edit;

const cabinet = computed(() => cabinetRunBy(record?.id));
const roles = computed(() => ROLES.map((role) => ({ value: role, label: roleName(role) })));
const spaces = computed(() => ofShop(catalog.spaces, draft.shop_id));

watch(
  () => draft.shop_id,
  () => draft.outputs.forEach((output) => (output.space_ids = [])),
);

/** The usual wiring is a space's lock, then its power. */
function nextOutput(): Output {
  const last = draft.outputs[draft.outputs.length - 1];
  const channel = Math.max(0, ...draft.outputs.map((output) => output.channel ?? 0)) + 1;
  if (last?.role === 'door') return { channel, role: 'power', space_ids: [...last.space_ids] };
  return { channel, role: 'door', space_ids: [] };
}

function isChannelTaken(output: Output): boolean {
  return draft.outputs.find((other) => other.channel === output.channel) !== output;
}

async function save(): Promise<string | undefined> {
  if (record) {
    await edit.update((headers) =>
      api.PUT('/admin/devices/{id}', { params: { path: { id: record.id } }, headers, body: draft }),
    );
    return undefined;
  }
  const device = await unwrap(api.POST('/admin/devices', { body: draft }));
  showSecretOf(device);
  return `/devices/${device.id}`;
}
</script>

<template>
  <NeededFirst v-if="!draft.shop_id" missing="shops" />
  <EditorPage
    v-else
    resource="devices"
    :record="record"
    :new-title="words.addDevice"
    :parent="record ? { to: `/devices/${record.id}`, label: record.name } : { to: '/devices', label: words.devices }"
    :retirement-effect="cabinet ? t.cabinetRetirementEffect(cabinet.name) : t.retirementEffect"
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
        <NumberField
          v-model="draft.silent_minutes"
          :label="t.silence"
          field="silent_minutes"
          :unit="words.minutes"
          :min="1"
          :placeholder="t.usualSilence"
          :hint="t.silenceHint"
        />
      </div>
    </PanelCard>

    <ListPanel
      v-model="draft.outputs"
      field="outputs"
      :title="t.outputs"
      :hint="t.outputsHint"
      :add-label="t.addOutput"
      :create="nextOutput"
    >
      <template #default="{ item: output, path }">
        <div class="output">
          <NumberField
            v-model="output.channel"
            :label="t.channel"
            :field="`${path}.channel`"
            :min="1"
            :complaint="isChannelTaken(output) ? t.channelTaken : undefined"
            required
          />
          <SelectField v-model="output.role" :label="t.role" :field="`${path}.role`" :options="roles" />
          <SelectField
            v-model="output.space_ids"
            :label="t.serves"
            :field="`${path}.space_ids`"
            :options="choices(spaces, ...output.space_ids)"
            :placeholder="servedByDefault(output.role)"
            :hint="output.role === 'door' && output.space_ids.length === 0 ? t.forGoodsHint : undefined"
            :required="!servedByDefault(output.role)"
          />
        </div>
      </template>
      <template #empty>
        <p class="muted">{{ cabinet ? t.runsCabinet : t.noOutputs }}</p>
      </template>
    </ListPanel>
  </EditorPage>
</template>

<style scoped>
.output {
  display: grid;
  grid-template-columns: 100px 160px minmax(0, 1fr);
  gap: 16px;
}
</style>
