<script setup lang="ts">
import { computed, reactive } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { catalog, DEFAULT_ZONE, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import ListPanel from '../form/ListPanel.vue';
import LocationPanel from '../form/LocationPanel.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { toWindowDraft } from '../form/window';
import WindowFields from '../form/WindowFields.vue';
import { mayHaveSpaces } from '../lines';
import { choices } from '../lists';
import { toSafeguardsDraft, toSafeguardsInput } from '../safeguards/safeguardsDraft';
import SafeguardsPanel from '../safeguards/SafeguardsPanel.vue';
import { can } from '../session';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { optionsOf, words } from '../words';
import { CALENDAR_OF_ZONE, NO_CALENDAR, toShopDraft, toShopInput, zoneOptions } from './shopDraft';
import ShopTabs from './ShopTabs.vue';
import { t } from './shopWording';

const { record } = defineProps<{ record?: Schemas['Shop'] }>();
const edit = useEdit(
  record,
  toShopDraft,
  latestIn(() => catalog.shops),
);
const { draft } = edit;

const zones = computed(() => zoneOptions(record?.timezone ?? DEFAULT_ZONE));
const calendars = computed(() => [
  ...(record ? [] : [{ value: CALENDAR_OF_ZONE, label: t.calendarOfZone }]),
  ...choices(catalog.calendars),
  { value: NO_CALENDAR, label: t.noCalendar },
]);

const safeguards = reactive(toSafeguardsDraft());
/** Kept in case only the safeguards fail to save, so that trying again makes no second shop. */
let createdId: string | undefined;

async function create(body: Schemas['ShopInput']): Promise<void> {
  const saved = createdId
    ? api.PUT('/admin/shops/{id}', { ...at(createdId), body })
    : api.POST('/admin/shops', { body });
  createdId = (await unwrap(saved)).id;
  if (mayHaveSpaces())
    await unwrap(api.PUT('/admin/shops/{id}/safeguards', { ...at(createdId), body: toSafeguardsInput(safeguards) }));
}

async function save(): Promise<undefined> {
  const body = toShopInput(draft);
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/shops/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await create(body);
}
</script>

<template>
  <EditorPage
    resource="shops"
    :record="record"
    :new-title="words.addShop"
    :parent="{ to: '/shops', label: words.shops }"
    :retirement-effect="t.retirementEffect"
    :keep-in-service="!can('administer')"
    :edit="edit"
    :save="save"
  >
    <template v-if="record" #tabs><ShopTabs :shop-id="record.id" /></template>
    <PanelCard :title="t.basics">
      <div class="fields">
        <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
        <TextField v-model="draft.phone" :label="t.phone" field="phone" :hint="t.phoneHint" />
      </div>
      <TextField v-model="draft.address" :label="t.address" field="address" />
      <div class="fields">
        <SelectField
          v-model="draft.timezone"
          :label="t.zone"
          field="timezone"
          :options="zones"
          :hint="t.zoneHint"
          searchable
        />
        <SelectField
          v-model="draft.calendar_id"
          :label="t.calendar"
          field="calendar_id"
          :options="calendars"
          :hint="t.calendarHint"
        />
      </div>
      <div class="fields">
        <SelectField v-model="draft.language" :label="t.speaker" field="language" :options="optionsOf(t.languages)" />
        <span />
      </div>
    </PanelCard>

    <ListPanel
      v-model="draft.hours"
      field="hours"
      :title="t.hours"
      :hint="t.hoursHint"
      :add-label="t.addHours"
      :create="() => toWindowDraft({ from: '09:00', to: '23:00' })"
    >
      <template #default="{ item, path }"><WindowFields :model-value="item" :path="path" /></template>
      <template #empty>
        <p><StatusTag :label="t.alwaysOpen" tone="good" /></p>
      </template>
    </ListPanel>

    <SafeguardsPanel v-if="!record && mayHaveSpaces()" :model-value="safeguards" />

    <LocationPanel :model-value="draft" />
  </EditorPage>
</template>
