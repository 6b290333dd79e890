<script setup lang="ts">
import { reactive } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import EditorPage from '../form/EditorPage.vue';
import { words } from '../words';
import PlanBasics from './PlanBasics.vue';
import { toPlanDraft, toPlanTerms } from './planDraft';
import PlanEnding from './PlanEnding.vue';
import PlanLists from './PlanLists.vue';
import PlanPreview from './PlanPreview.vue';
import { t } from './planWording';

const { record } = defineProps<{ record?: Schemas['RatePlan'] }>();
const draft = reactive(toPlanDraft(record));

async function save(): Promise<undefined> {
  const body = toPlanTerms(draft);
  if (record) await unwrap(api.PUT('/admin/rate-plans/{id}', { params: { path: { id: record.id } }, body }));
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
    :draft="draft"
    :save="save"
  >
    <PlanBasics :model-value="draft" />
    <PlanLists :model-value="draft" />
    <PlanEnding :model-value="draft" />
    <template #aside><PlanPreview :draft="draft" :plan-id="record?.id" /></template>
  </EditorPage>
</template>
