<script setup lang="ts">
import { computed, watch } from 'vue';
import { fulfilmentName } from '../../shared/salesWording';
import { dotted } from '../../staff/action';
import { spareDoors } from '../../staff/sales/doors';
import { t as stocks } from '../../staff/sales/stockWording';
import { catalog } from '../catalog';
import { t as devices } from '../devices/deviceWording';
import FormField from '../form/FormField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import { nameOf } from '../lists';
import ChoiceCards from '../ui/ChoiceCards.vue';
import { words } from '../words';
import { t } from './goodsWording';
import { doorKey, type StockDraft } from './stockDraft';

const WAYS = ['shelf', 'door', 'staff'] as const;

const draft = defineModel<StockDraft>({ required: true });
const props = defineProps<{ shopId: string }>();

const ways = computed(() =>
  WAYS.map((value) => ({ value, label: fulfilmentName(value), about: t.fulfilments[value] })),
);
const doors = computed(() =>
  spareDoors(props.shopId).map(({ device_id, channel }) => ({
    value: doorKey(device_id, channel),
    label: dotted(nameOf(catalog.devices, device_id), devices.channelName(channel)),
  })),
);

// The chosen door may be gone, or belong to the shop that was chosen before.
watch(
  doors,
  (options) => {
    if (!options.some(({ value }) => value === draft.value.channel)) draft.value.channel = null;
  },
  { immediate: true },
);
</script>

<template>
  <FormField :label="stocks.fulfilment" field="fulfilment">
    <ChoiceCards v-model="draft.fulfilment" :options="ways" />
  </FormField>
  <SelectField
    v-if="draft.fulfilment === 'door'"
    v-model="draft.channel"
    :label="t.door"
    field="channel"
    :options="doors"
    :disabled="doors.length === 0"
    :hint="doors.length === 0 ? t.noDoors : undefined"
    :complaint="doors.length === 0 ? t.noDoors : undefined"
    :required="doors.length > 0"
  />
  <div class="fields">
    <NumberField
      v-model="draft.low_stock"
      :label="stocks.lowStock"
      field="low_stock"
      :unit="stocks.pieces"
      :placeholder="t.noAlert"
      :hint="t.lowStockHint"
    />
    <NumberField
      v-model="draft.per_member"
      :label="stocks.perMember"
      field="per_member"
      :unit="stocks.pieces"
      :min="1"
      :placeholder="words.noLimit"
      :hint="t.perMemberHint"
    />
  </div>
</template>
