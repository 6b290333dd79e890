<script setup lang="ts">
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import FactList from '../../staff/FactList.vue';
import { saleActions } from '../../staff/sales/saleActions';
import SaleFigures from '../../staff/sales/SaleFigures.vue';
import { saleFacts, saleStatus, useLiveSale } from '../../staff/sales/sales';
import ActionButtons from '../ui/ActionButtons.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';

const props = defineProps<{ id: string }>();
const sale = useLiveSale(props.id);
const { data: latest } = sale;
</script>

<template>
  <PageFrame :title="latest?.name ?? words.sales" parent="/sales">
    <template #status><StatusTag v-if="latest" v-bind="saleStatus(latest)" /></template>
    <LoadState v-slot="{ data }" :load="sale">
      <div class="card stack"><SaleFigures :sale="data" /></div>
      <ActionButtons :actions="saleActions(() => latest ?? data)" />
      <FactList class="card" :facts="saleFacts(data)" />
    </LoadState>
  </PageFrame>
</template>
