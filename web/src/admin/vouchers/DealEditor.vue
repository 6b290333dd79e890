<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import FormField from '../form/FormField.vue';
import MoneyField from '../form/MoneyField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { fromLimitsDraft, toLimitsDraft } from '../offers/limitsDraft';
import LimitsPanel from '../offers/LimitsPanel.vue';
import PackageField from '../offers/PackageField.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';
import { t } from './voucherWording';

const { record } = defineProps<{ record?: Schemas['VoucherDeal'] }>();

const edit = useEdit(
  record,
  (deal) => ({
    name: deal?.name ?? '',
    platform: deal?.platform ?? 'meituan',
    platform_id: deal?.platform_id ?? '',
    package: deal?.package ?? '',
    price: deal?.price,
    ...toLimitsDraft(deal),
  }),
  latestIn(() => catalog.voucherDeals),
);
const { draft } = edit;

async function save(): Promise<undefined> {
  const body = {
    name: draft.name,
    platform: draft.platform,
    platform_id: (draft.platform !== 'other' && draft.platform_id.trim()) || undefined,
    package: draft.package,
    price: draft.price ?? 0,
    limits: fromLimitsDraft(draft).limits,
  };
  if (record) await edit.update((headers) => api.PUT('/admin/voucher-deals/{id}', { ...at(record.id), headers, body }));
  else await unwrap(api.POST('/admin/voucher-deals', { body }));
}
</script>

<template>
  <EditorPage
    resource="voucher-deals"
    :record="record"
    :new-title="t.addDeal"
    :parent="{ to: '/offers/deals', label: t.deals }"
    :retirement-effect="t.retirement"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <TextField
        v-model="draft.name"
        :label="words.name"
        field="name"
        :placeholder="t.dealExample"
        :hint="t.nameHint"
        required
      />
      <FormField :label="t.platform" field="platform">
        <SegmentedChoice v-model="draft.platform" :options="optionsOf(t.platforms)" />
      </FormField>
      <TextField
        v-if="draft.platform !== 'other'"
        v-model="draft.platform_id"
        :label="t.platformId"
        field="platform_id"
        :hint="t.platformIdHints[draft.platform]"
      />
      <div class="fields">
        <PackageField v-model="draft.package" field="package" />
        <MoneyField v-model="draft.price" :label="t.price" field="price" :hint="t.priceHint" required />
      </div>
    </PanelCard>
    <LimitsPanel :model-value="draft" never-held />
  </EditorPage>
</template>
