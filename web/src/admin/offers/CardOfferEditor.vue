<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { fromLimitsDraft, toLimitsDraft } from './limitsDraft';
import LimitsPanel from './LimitsPanel.vue';
import { describeHourly, t } from './offerWording';

const { record } = defineProps<{ record?: Schemas['CardOffer'] }>();

const edit = useEdit(
  record,
  (offer) => ({ name: offer?.name ?? '', minutes: offer?.minutes, price: offer?.price, ...toLimitsDraft(offer) }),
  latestIn(() => catalog.cardOffers),
);
const { draft } = edit;

const hours = computed({
  get: () => draft.minutes && Number((draft.minutes / 60).toFixed(2)),
  set: (next) => (draft.minutes = next && Math.round(next * 60)),
});

async function save(): Promise<undefined> {
  const body = { name: draft.name, minutes: draft.minutes ?? 0, price: draft.price ?? 0, ...fromLimitsDraft(draft) };
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/card-offers/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/card-offers', { body }));
}
</script>

<template>
  <EditorPage
    resource="card-offers"
    :record="record"
    :new-title="t.addCard"
    :parent="{ to: '/offers/cards', label: t.cards }"
    :retirement-effect="t.cardRetirement"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.cardExample" required />
      <div class="fields">
        <NumberField v-model="hours" :label="t.hours" field="minutes" :unit="t.hoursUnit" :decimals="2" required />
        <MoneyField
          v-model="draft.price"
          :label="t.price"
          field="price"
          :hint="draft.price && draft.minutes ? describeHourly(draft.price, draft.minutes) : undefined"
          required
        />
      </div>
    </PanelCard>
    <LimitsPanel :model-value="draft" />
  </EditorPage>
</template>
