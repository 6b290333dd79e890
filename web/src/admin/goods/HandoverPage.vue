<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { onMounted, useTemplateRef, watch } from 'vue';
import { canScan } from '../../shared/barcodes';
import BarcodeScanner from '../../shared/BarcodeScanner.vue';
import { actionsTaken } from '../../staff/action';
import ActionButtons from '../../staff/console/ActionButtons.vue';
import ItemList from '../../staff/console/ItemList.vue';
import HandoverFinding from '../../staff/sales/HandoverFinding.vue';
import { t } from '../../staff/sales/handoverWording';
import { useOwedPurchases } from '../../staff/sales/purchases';
import { useHandover } from '../../staff/sales/useHandover';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';

const { typed, scanning, code, finding, find, toggleCamera } = useHandover();
const shopId = useQueryParam('shop');
const owed = useOwedPurchases(() => shopId.value);

// A hand scanner types wherever the cursor is.
const input = useTemplateRef('input');
const awaitCode = () => input.value?.focus();
onMounted(awaitCode);
watch(actionsTaken, awaitCode);
</script>

<template>
  <PageHeader :title="words.handover" :intro="t.intro" />
  <div class="stack narrow">
    <PanelCard :title="t.code" :hint="t.codeHint">
      <form @submit.prevent="find()">
        <NInput
          ref="input"
          v-model:value="typed"
          size="large"
          :placeholder="t.codeExample"
          :input-props="{ 'aria-label': t.code, inputmode: 'numeric', autocomplete: 'off' }"
        />
        <NButton size="large" type="primary" attr-type="submit">{{ t.find }}</NButton>
        <NButton v-if="canScan" size="large" @click="toggleCamera">{{ scanning ? t.stopScanning : t.scan }}</NButton>
      </form>
      <BarcodeScanner v-if="scanning" format="qr_code" @scanned="find" />
      <LoadState v-if="code" v-slot="{ data }" :load="finding">
        <HandoverFinding :finding="data" :code="code">
          <ActionButtons size="medium" :actions="data.actions" />
        </HandoverFinding>
      </LoadState>
    </PanelCard>
    <PanelCard :title="t.owed" :hint="t.owedHint" flush>
      <template #action><ShopFilter v-model="shopId" /></template>
      <ItemList :list="owed" />
    </PanelCard>
  </div>
</template>

<style scoped>
form {
  display: flex;
  gap: 8px;
}
</style>
