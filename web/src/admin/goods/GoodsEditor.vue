<script setup lang="ts">
import { NAutoComplete } from 'naive-ui';
import { computed, reactive } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { present } from '../../staff/action';
import { useLiveStocks } from '../../staff/sales/stocks';
import { t as stocks } from '../../staff/sales/stockWording';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import FormField from '../form/FormField.vue';
import MoneyField from '../form/MoneyField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { choices, idInService } from '../lists';
import PanelCard from '../ui/PanelCard.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { t } from './goodsWording';
import NewStockFields from './NewStockFields.vue';
import PhotoField from './PhotoField.vue';
import { newStockDraft, startSelling } from './stockDraft';

const { record } = defineProps<{ record?: Schemas['Goods'] }>();

useLiveStocks();
const edit = useEdit(
  record,
  (goods) => ({
    name: goods?.name ?? '',
    category: goods?.category ?? '',
    price: goods?.price,
    photo: goods?.photo ?? undefined,
  }),
  latestIn(() => catalog.goods),
);
const { draft } = edit;
const stock = reactive(newStockDraft(idInService(catalog.shops, useQueryParam('shop').value)));

const categories = computed(() =>
  [...new Set(present(catalog.goods.map(({ category }) => category)))].filter((name) => name.includes(draft.category)),
);

const retirementEffect = computed(() => {
  if (record?.retired) return t.retirementEffect;
  const held = catalog.stocks.reduce((sum, one) => sum + (one.goods_id === record?.id ? one.held : 0), 0);
  return `${held > 0 ? stocks.stillHeld(held) : t.nothingHeld} ${t.retirementEffect}`;
});

/** Set once new goods are saved, so that saving again after their stock was refused does not add them twice. */
let createdId: string | undefined;

async function save(): Promise<undefined> {
  const body = { ...draft, category: draft.category.trim() || undefined, price: draft.price ?? 0 };
  if (record) {
    await edit.update((headers) => api.PUT('/admin/goods/{id}', { ...at(record.id), headers, body }));
    return;
  }
  const saving = createdId
    ? api.PUT('/admin/goods/{id}', { ...at(createdId), body })
    : api.POST('/admin/goods', { body });
  createdId = (await unwrap(saving)).id;
  if (stock.shop_id) await startSelling(createdId, stock);
}
</script>

<template>
  <EditorPage
    resource="goods"
    :record="record"
    :new-title="t.add"
    :parent="{ to: '/goods', label: words.goods }"
    :retirement-effect="retirementEffect"
    :edit="edit"
    :save="save"
  >
    <PanelCard :title="t.details" :hint="t.sharedHint">
      <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
      <div class="fields">
        <MoneyField v-model="draft.price" :label="stocks.price" field="price" required />
        <FormField v-slot="{ status }" :label="stocks.category" field="category" :hint="t.categoryHint">
          <NAutoComplete
            :value="draft.category"
            :options="categories"
            :get-show="() => true"
            :status="status"
            :placeholder="t.categoryExample"
            :input-props="{ 'aria-label': stocks.category, autocomplete: 'off' }"
            @update:value="draft.category = $event ?? ''"
          />
        </FormField>
      </div>
      <PhotoField v-model="draft.photo" />
    </PanelCard>
    <PanelCard v-if="!record && idInService(catalog.shops)" :title="t.shelve" :hint="t.shelveHint">
      <NewStockFields :model-value="stock" :shops="[...choices(catalog.shops), { value: '', label: t.later }]" />
    </PanelCard>
  </EditorPage>
</template>
