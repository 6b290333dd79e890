<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { choices, inService } from '../lists';
import ChoiceCards from '../ui/ChoiceCards.vue';
import CopyField from '../ui/CopyField.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PanelCard from '../ui/PanelCard.vue';
import { cardsOf, words } from '../words';
import { forgetSecrets, isAsked, toAccountDraft, toAccountInput } from './accountDraft';
import PublicAddressNotice from './PublicAddressNotice.vue';
import { fieldsOf, SERVICES, type Account, type Panel, type Service } from './services';
import { serviceName, t } from './serviceWording';
import SetupInput from './SetupInput.vue';
import TestPanel from './TestPanel.vue';

/** It gets the account to edit, or else the service to make one for. */
const { record, creating = 'webhook' } = defineProps<{ record?: Account; creating?: Service }>();

const service = record?.setup.service ?? creating;
const { purpose, shop } = SERVICES[service];
const fields = fieldsOf(service);

const edit = useEdit(
  record,
  (account) => toAccountDraft(service, account),
  latestIn(() => catalog.serviceAccounts),
);
const { draft } = edit;
const savedDraft = ref(JSON.stringify(draft));

const templateLists = fields.filter(({ kind }) => kind === 'templates');
const fieldsIn = (panel?: Panel) =>
  fields.filter((field) => field.panel === panel && isAsked(field, draft) && !templateLists.includes(field));
const hasModes = fields.some(({ mode }) => mode);
const panels = computed(() =>
  (Object.keys(t.panels) as Panel[]).filter((panel) => (panel === 'keys' ? hasModes : fieldsIn(panel).length > 0)),
);
const shopOptions = computed(() => [
  ...(shop === 'optional' ? [{ value: '', label: words.allShops }] : []),
  ...choices(catalog.shops, draft.shop_id),
]);

/** Leads to the account's own page, where it can be tested. */
async function save(): Promise<string> {
  const body = toAccountInput(service, draft);
  if (!record) return `/services/${(await unwrap(api.POST('/admin/service-accounts', { body }))).id}`;
  await edit.update((headers) => api.PUT('/admin/service-accounts/{id}', { ...at(record.id), headers, body }));
  forgetSecrets(service, draft);
  savedDraft.value = JSON.stringify(draft);
  return `/services/${record.id}`;
}
</script>

<template>
  <NeededFirst v-if="!record && shop === 'always' && inService(catalog.shops).length === 0" missing="shops" />
  <EditorPage
    v-else
    resource="service-accounts"
    :record="record"
    :new-title="t.newTitle(serviceName(service))"
    :parent="{ to: '/services', label: words.services }"
    :retirement-effect="t.retirements[purpose]"
    :edit="edit"
    :save="save"
  >
    <PublicAddressNotice v-if="purpose === 'money'" />
    <PanelCard :title="serviceName(service)" :hint="t.services[service].about">
      <div class="fields">
        <TextField v-model="draft.name" :label="words.name" field="name" :hint="t.nameHint" required />
        <SelectField
          v-if="shop !== 'never'"
          v-model="draft.shop_id"
          :label="t.shop"
          field="shop_id"
          :options="shopOptions"
          :hint="purpose === 'money' ? t.ownAccountWins : t.fixed"
          :disabled="!!record"
        />
      </div>
      <SetupInput
        v-for="field in fieldsIn()"
        :key="field.name"
        v-model="draft[field.name]"
        v-bind="{ service, field, record }"
      />
    </PanelCard>
    <PanelCard v-for="panel in panels" :key="panel" :title="t.panels[panel].label" :hint="t.panels[panel].about">
      <template v-if="panel === 'keys'">
        <ChoiceCards v-model="draft.mode" :options="cardsOf(t.modes)" />
        <p v-if="fieldsIn(panel).length === 0" class="muted">{{ t.certificatesFetched }}</p>
      </template>
      <SetupInput
        v-for="field in fieldsIn(panel)"
        :key="field.name"
        v-model="draft[field.name]"
        v-bind="{ service, field, record }"
      />
    </PanelCard>
    <SetupInput
      v-for="field in templateLists"
      :key="field.name"
      v-model="draft[field.name]"
      v-bind="{ service, field, record }"
    />
    <template v-if="record && !record.retired" #aside>
      <div class="stack">
        <TestPanel :key="record.version" :account="record" :unsaved="JSON.stringify(draft) !== savedDraft" />
        <PanelCard
          v-if="record.notice_url"
          :title="t.noticeAddress"
          :hint="service === 'stripe' ? t.noticeHints.stripe : t.noticeHints.other"
        >
          <CopyField :label="t.noticeAddress" :text="record.notice_url" />
        </PanelCard>
      </div>
    </template>
  </EditorPage>
</template>
