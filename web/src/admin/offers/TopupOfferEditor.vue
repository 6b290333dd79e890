<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import MoneyField from '../form/MoneyField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import { describeTopup, t, topupDiscount } from './offerWording';

const { record } = defineProps<{ record?: Schemas['TopupOffer'] }>();

const edit = useEdit(
  record,
  (offer) => ({ amount: offer?.amount, bonus: offer?.bonus }),
  latestIn(() => catalog.topupOffers),
);
const { draft } = edit;
const terms = computed(() => ({ amount: draft.amount ?? 0, bonus: draft.bonus ?? 0 }));

async function save(): Promise<undefined> {
  const body = terms.value;
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/topup-offers/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/topup-offers', { body }));
}
</script>

<template>
  <EditorPage
    resource="topup-offers"
    :record="record && { ...record, name: describeTopup(record) }"
    :new-title="t.addTopup"
    :parent="{ to: '/offers/topups', label: t.topups }"
    :retirement-effect="t.topupRetirement"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <div class="fields">
        <MoneyField v-model="draft.amount" :label="t.amount" field="amount" required />
        <MoneyField
          v-model="draft.bonus"
          :label="t.bonus"
          field="bonus"
          :hint="terms.amount && terms.bonus ? `${t.inEffect} ${topupDiscount(terms)}` : undefined"
          required
        />
      </div>
    </PanelCard>
  </EditorPage>
</template>
