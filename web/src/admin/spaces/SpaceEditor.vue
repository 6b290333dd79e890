<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { t as energy } from '../../staff/spaces/energy';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { byId, choices, idInService, inService } from '../lists';
import { summarisePlan } from '../plans/planSummary';
import NeededFirst from '../ui/NeededFirst.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { kindOptions } from './kinds';
import PhotosField from './PhotosField.vue';
import { t } from './spaceWording';

const { record } = defineProps<{ record?: Schemas['Space'] }>();

function toDraft(space?: Schemas['Space']) {
  // Owners enter a shop's spaces one after another, so a new one starts out like the last.
  const template = space ?? inService(catalog.spaces).pop();
  return {
    name: space?.name ?? '',
    shop_id: space?.shop_id ?? idInService(catalog.shops, template?.shop_id),
    rate_plan_id: space?.rate_plan_id ?? idInService(catalog.plans, template?.rate_plan_id),
    kind: template?.kind ?? 'tea',
    capacity: template?.capacity ?? 4,
    area: space?.area ?? '',
    cleaning_minutes: template?.cleaning_minutes,
    high_watts: space?.high_watts ?? undefined,
    photos: space?.photos ?? [],
  };
}

const edit = useEdit(
  record,
  toDraft,
  latestIn(() => catalog.spaces),
);
const { draft } = edit;
const plan = computed(() => byId(catalog.plans, draft.rate_plan_id));

async function save(): Promise<undefined> {
  const body = { ...draft, area: draft.area.trim() || undefined };
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/spaces/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/spaces', { body }));
}
</script>

<template>
  <NeededFirst v-if="!draft.shop_id" missing="shops" />
  <NeededFirst v-else-if="!draft.rate_plan_id" missing="plans" />
  <EditorPage
    v-else
    resource="spaces"
    :record="record"
    :new-title="words.addSpace"
    :parent="{ to: '/spaces', label: words.spaces }"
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
          :hint="t.shopHint"
          :disabled="!!record"
        />
      </div>
      <div class="fields">
        <SelectField
          v-model="draft.kind"
          :label="t.kind"
          field="kind"
          :options="kindOptions()"
          :hint="t.kindHint"
          free-text
        />
        <TextField v-model="draft.area" :label="t.area" field="area" :placeholder="t.areaExample" />
      </div>
      <div class="fields">
        <NumberField
          v-model="draft.capacity"
          :label="t.capacity"
          field="capacity"
          :unit="words.people"
          :min="1"
          required
        />
        <NumberField
          v-model="draft.cleaning_minutes"
          :label="t.cleaning"
          field="cleaning_minutes"
          :unit="words.minutes"
          :placeholder="words.none"
          :hint="t.cleaningHint"
        />
        <NumberField
          v-model="draft.high_watts"
          :label="energy.highPower"
          field="high_watts"
          unit="W"
          :min="1"
          :placeholder="words.none"
          :hint="t.highPowerHint"
        />
      </div>
      <SelectField
        v-model="draft.rate_plan_id"
        :label="words.plan"
        field="rate_plan_id"
        :options="choices(catalog.plans, draft.rate_plan_id)"
        :hint="plan && summarisePlan(plan)"
      />
    </PanelCard>
    <PanelCard><PhotosField v-model="draft.photos" /></PanelCard>
  </EditorPage>
</template>
