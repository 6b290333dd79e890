<script setup lang="ts">
import { hasSales } from '../../admin/catalog';
import { words } from '../../admin/words';
import LinkRow from '../../guest/ui/LinkRow.vue';
import { VanButton } from '../../guest/ui/vant';
import { canScan } from '../../shared/barcodes';
import BarcodeScanner from '../../shared/BarcodeScanner.vue';
import HandoverFinding from '../../staff/sales/HandoverFinding.vue';
import { t } from '../../staff/sales/handoverWording';
import { useOwedPurchases } from '../../staff/sales/purchases';
import { useHandover } from '../../staff/sales/useHandover';
import ActionButtons from '../ui/ActionButtons.vue';
import ItemList from '../ui/ItemList.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import TextInput from '../ui/TextInput.vue';

const { typed, scanning, code, finding, find, toggleCamera } = useHandover();
const owed = useOwedPurchases();
</script>

<template>
  <PageFrame :title="words.handover">
    <div class="links">
      <LinkRow to="/goods" icon="goods" :label="words.stock" />
      <LinkRow v-if="hasSales" to="/sales" icon="flash" :label="words.sales" />
    </div>
    <VanButton v-if="canScan" :type="scanning ? 'default' : 'primary'" @click="toggleCamera">
      {{ scanning ? t.stopScanning : t.scan }}
    </VanButton>
    <BarcodeScanner v-if="scanning" format="qr_code" @scanned="find" />
    <form @submit.prevent="find()">
      <TextInput
        v-model="typed"
        inputmode="numeric"
        autocomplete="off"
        :placeholder="t.codeExample"
        :aria-label="t.code"
      />
      <button class="choice strong">{{ t.find }}</button>
    </form>
    <LoadState v-if="code" v-slot="{ data }" :load="finding">
      <HandoverFinding class="card" :finding="data" :code="code">
        <ActionButtons :actions="data.actions" />
      </HandoverFinding>
    </LoadState>
    <h2>{{ t.owed }}</h2>
    <ItemList :list="owed" />
  </PageFrame>
</template>

<style scoped>
.links {
  display: grid;
  grid-auto-flow: column;
  gap: 8px;
}

form {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 76px;
  gap: 8px;
}

h2 {
  margin-top: 8px;
}
</style>
