<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import { useEdit } from '../form/useEdit';
import { words } from '../words';
import PlanBasics from './PlanBasics.vue';
import { toPlanDraft, toPlanTerms } from './planDraft';
import PlanEnding from './PlanEnding.vue';
import PlanLists from './PlanLists.vue';
import PlanPreview from './PlanPreview.vue';
import PlanReplay from './PlanReplay.vue';
import { t } from './planWording';

const { record } = defineProps<{ record?: Schemas['RatePlan'] }>();
const edit = useEdit(
  record,
  toPlanDraft,
  latestIn(() => catalog.plans),
);
const { draft } = edit;

async function save(): Promise<undefined> {
  const body = toPlanTerms(draft);
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/rate-plans/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/rate-plans', { body }));
}
</script>

<template>
  <EditorPage
    resource="rate-plans"
    :record="record"
    :new-title="words.addPlan"
    :parent="{ to: '/rate-plans', label: words.plans }"
    :retirement-effect="t.retirementEffect"
    :edit="edit"
    :save="save"
  >
    <PlanBasics :model-value="draft" />
    <PlanLists :model-value="draft" />
    <PlanEnding :model-value="draft" />
    <PlanReplay v-if="catalog.spaces.length > 0" :draft="draft" :plan-id="record?.id" />
    <template #aside><PlanPreview :draft="draft" :plan-id="record?.id" /></template>
  </EditorPage>
</template>
