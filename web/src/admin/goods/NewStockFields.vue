<script setup lang="ts">
import type { Option } from '../../staff/field';
import { t as stocks } from '../../staff/sales/stockWording';
import { catalog } from '../catalog';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import { inService } from '../lists';
import { words } from '../words';
import { t } from './goodsWording';
import SellingFields from './SellingFields.vue';
import type { NewStockDraft } from './stockDraft';

const MOST_STOCK = 1_000_000;

const draft = defineModel<NewStockDraft>({ required: true });
defineProps<{ shops: Option[] }>();
</script>

<template>
  <div class="fields">
    <SelectField
      v-if="inService(catalog.shops).length > 1"
      v-model="draft.shop_id"
      :label="words.shop"
      field="shop_id"
      :options="shops"
    />
    <NumberField
      v-if="draft.shop_id"
      v-model="draft.quantity"
      :label="t.quantity"
      field="quantity"
      :unit="stocks.pieces"
      :max="MOST_STOCK"
      required
    />
  </div>
  <SellingFields v-if="draft.shop_id" :model-value="draft" :shop-id="draft.shop_id" />
</template>

<style scoped>
.fields {
  grid-template-columns: repeat(2, minmax(0, 1fr));
}
</style>
