<script setup lang="ts">
import { reactive } from 'vue';
import { take } from '../../staff/action';
import FormDialog from '../form/FormDialog.vue';
import { choices, idInService } from '../lists';
import { t } from './goodsWording';
import NewStockFields from './NewStockFields.vue';
import { newStockDraft, shopsWithout, startSelling } from './stockDraft';

const props = defineProps<{ goodsId: string; name: string; shopId?: string }>();

const shops = shopsWithout(props.goodsId);
const draft = reactive(newStockDraft(idInService(shops, props.shopId)));
</script>

<template>
  <FormDialog
    :title="`${t.startSelling} · ${name}`"
    :action="t.startSelling"
    :style="{ width: '680px' }"
    :save="() => take(() => startSelling(goodsId, draft))"
  >
    <NewStockFields :model-value="draft" :shops="choices(shops)" />
  </FormDialog>
</template>
