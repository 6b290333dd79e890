<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed, watch } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { roleName } from '../../shared/vocabulary';
import { cabinetRunBy, catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import ListPanel from '../form/ListPanel.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { choices, idInService, ofShop } from '../lists';
import { can } from '../session';
import ChoiceCards from '../ui/ChoiceCards.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PanelCard from '../ui/PanelCard.vue';
import { cardsOf, words } from '../words';
import { servedByDefault, t } from './deviceWording';
import { DRIVERS, isCalled, isDoor, type Driver } from './drivers';
import { t as drivers } from './driverWording';
import { showSecretOf } from './secrets';
import { fromSetupDraft, toSetupDraft } from './setupDraft';
import SetupFields from './SetupFields.vue';

type Output = Pick<Schemas['Output'], 'channel' | 'role' | 'space_ids'> & { name: string };

const { record } = defineProps<{ record?: Schemas['Device'] }>();
const edit = useEdit(
  record,
  (device) => ({
    name: device?.name ?? '',
    shop_id: device?.shop_id ?? idInService(catalog.shops),
    driver: device?.driver ?? 'tasmota',
    topic: device?.topic,
    silent_minutes: device?.silent_minutes,
    ...toSetupDraft(device?.setup),
    outputs: (device?.outputs ?? []).map(({ channel, role, space_ids, name }): Output => ({
      channel,
      role,
      space_ids,
      name: name ?? '',
    })),
  }),
  latestIn(() => catalog.devices),
);
const { draft } = edit;

const cabinet = computed(() => cabinetRunBy(record?.id));
const models = computed(() =>
  cardsOf(drivers.models).filter(({ value }) => can('administer') || !isCalled(value as Driver)),
);
const abilities = computed(() => DRIVERS[draft.driver]);
const roles = computed(() => abilities.value.roles.map((role) => ({ value: role, label: roleName(role) })));
const spaces = computed(() => ofShop(catalog.spaces, draft.shop_id));

watch(
  () => draft.shop_id,
  () => draft.outputs.forEach((output) => (output.space_ids = [])),
);

watch(abilities, ({ roles, mostChannels }) => {
  draft.outputs = draft.outputs.filter(({ role, channel }) => roles.includes(role) && channel <= mostChannels);
  if (mostChannels === 1 && draft.outputs.length === 0) draft.outputs = [nextOutput()];
});

/** The usual wiring is a space's lock, then its power. */
function nextOutput(): Output {
  const last = draft.outputs[draft.outputs.length - 1];
  const channel = Math.max(0, ...draft.outputs.map((output) => output.channel ?? 0)) + 1;
  const { roles } = abilities.value;
  if (last?.role === 'door' && roles.includes('power'))
    return { channel, role: 'power', space_ids: [...last.space_ids], name: '' };
  return { channel, role: roles[0], space_ids: [], name: '' };
}

function isChannelTaken(output: Output): boolean {
  return draft.outputs.find((other) => other.channel === output.channel) !== output;
}

async function save(): Promise<string | undefined> {
  const { name, shop_id, driver, topic, silent_minutes } = draft;
  const outputs = draft.outputs.map((output) => ({ ...output, name: output.name.trim() || undefined }));
  const body = { name, shop_id, driver, topic, silent_minutes, outputs, setup: fromSetupDraft(driver, draft) };
  if (record) {
    await edit.update((headers) =>
      api.PUT('/admin/devices/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
    return undefined;
  }
  const device = await unwrap(api.POST('/admin/devices', { body }));
  if (abilities.value.signsIn) showSecretOf(device);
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
    <PanelCard v-if="!record" :title="drivers.model" :hint="drivers.modelHint">
      <ChoiceCards v-model="draft.driver" class="models" :options="models" />
    </PanelCard>

    <PanelCard :title="drivers.models[draft.driver].label">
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
      <SetupFields :model-value="draft" :driver="draft.driver" />
    </PanelCard>

    <NAlert v-if="abilities.roles.some(isDoor)" type="warning">{{ drivers.exits }}</NAlert>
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
            :max="abilities.mostChannels"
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
        <TextField
          v-if="draft.driver === 'zigbee2mqtt'"
          v-model="output.name"
          v-bind="drivers.zigbeeName"
          :field="`${path}.name`"
          required
        />
      </template>
      <template #empty>
        <p class="muted">{{ cabinet ? t.runsCabinet : t.noOutputs }}</p>
      </template>
    </ListPanel>
  </EditorPage>
</template>

<style scoped>
.models {
  --narrowest: 300px;
}

.output {
  display: grid;
  grid-template-columns: 100px 160px minmax(0, 1fr);
  gap: 16px;
}

@media (max-width: 640px) {
  .output {
    grid-template-columns: 80px minmax(0, 1fr);
  }

  .output > :last-child {
    grid-column: 1 / -1;
  }
}
</style>
