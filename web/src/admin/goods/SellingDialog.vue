<script setup lang="ts">
import { api, at } from '../../shared/api';
import { take } from '../../staff/action';
import type { Stock } from '../../staff/records';
import { catalog, latestIn } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import MergeNotice from '../form/MergeNotice.vue';
import { useEdit } from '../form/useEdit';
import { t } from './goodsWording';
import SellingFields from './SellingFields.vue';
import { fromStockDraft, toStockDraft } from './stockDraft';

const { stock } = defineProps<{ stock: Stock }>();

const edit = useEdit(
  stock,
  toStockDraft,
  latestIn(() => catalog.stocks),
);
const save = () =>
  edit.update((headers) =>
    api.PUT('/admin/stocks/{id}', { ...at(stock.id), headers, body: fromStockDraft(edit.draft) }),
  );
</script>

<template>
  <FormDialog :title="`${t.selling} · ${stock.name}`" :style="{ width: '680px' }" :save="() => take(save)">
    <MergeNotice :edit="edit" />
    <SellingFields :model-value="edit.draft" :shop-id="stock.shop_id" />
  </FormDialog>
</template>
