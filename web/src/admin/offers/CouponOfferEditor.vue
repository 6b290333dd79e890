<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { describeBenefit } from '../../shared/offerWording';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import FormField from '../form/FormField.vue';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';
import { toBenefit, toCouponDraft, toCouponInput } from './couponDraft';
import LimitsPanel from './LimitsPanel.vue';
import { t } from './offerWording';
import PackageField from './PackageField.vue';

const { record } = defineProps<{ record?: Schemas['CouponOffer'] }>();

const edit = useEdit(
  record,
  toCouponDraft,
  latestIn(() => catalog.couponOffers),
);
const { draft } = edit;

const asGuestsSeeIt = computed(() => {
  const worth = {
    amount_off: draft.amount,
    percent_off: draft.percent,
    free_minutes: draft.minutes,
    package: draft.package,
  };
  if (!worth[draft.type]) return '';
  const { value, condition } = describeBenefit(toBenefit(draft));
  return t.guestSees(condition ? `${value} · ${condition}` : value);
});

async function save(): Promise<undefined> {
  const body = toCouponInput(draft);
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/coupon-offers/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/coupon-offers', { body }));
}
</script>

<template>
  <EditorPage
    resource="coupon-offers"
    :record="record"
    :new-title="t.addCoupon"
    :parent="{ to: '/offers/coupons', label: t.coupons }"
    :retirement-effect="t.couponRetirement"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.couponExample" required />
      <FormField :label="t.benefit" field="benefit.type">
        <SegmentedChoice v-model="draft.type" :options="optionsOf(t.benefits)" />
      </FormField>
      <div v-if="draft.type === 'amount_off'" class="fields">
        <MoneyField v-model="draft.amount" :label="t.amountOff" field="benefit.amount" required />
        <MoneyField v-model="draft.minimum" :label="t.minimum" field="benefit.minimum" :placeholder="words.none" />
      </div>
      <div v-else-if="draft.type === 'percent_off'" class="fields">
        <NumberField
          v-model="draft.percent"
          :label="t.percentOff"
          field="benefit.percent"
          unit="%"
          :min="1"
          :max="100"
          required
        />
        <MoneyField v-model="draft.cap" :label="t.cap" field="benefit.cap" :placeholder="words.noLimit" />
      </div>
      <PackageField v-else-if="draft.type === 'package'" v-model="draft.package" field="benefit.package" />
      <div v-else class="fields">
        <NumberField
          v-model="draft.minutes"
          :label="t.freeMinutes"
          field="benefit.minutes"
          :unit="words.minutes"
          :min="1"
          required
        />
        <span />
      </div>
      <p v-if="asGuestsSeeIt" class="muted">{{ asGuestsSeeIt }}</p>
    </PanelCard>
    <LimitsPanel :model-value="draft" />
    <PanelCard :title="t.handingOut">
      <div class="fields">
        <TextField v-model="draft.code" :label="t.code" field="code" :hint="t.codeHint" />
        <NumberField
          v-model="draft.stock"
          :label="t.stock"
          field="stock"
          :min="1"
          :placeholder="words.noLimit"
          :hint="record && `${t.issued} ${record.issued}`"
        />
      </div>
    </PanelCard>
  </EditorPage>
</template>
