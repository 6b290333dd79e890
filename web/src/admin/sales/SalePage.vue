<script setup lang="ts">
import ActionButtons from '../../staff/console/ActionButtons.vue';
import FactList from '../../staff/FactList.vue';
import { saleActions } from '../../staff/sales/saleActions';
import SaleFigures from '../../staff/sales/SaleFigures.vue';
import { describeCountdown, isOpen, saleFacts, saleStatus, useLiveSale } from '../../staff/sales/sales';
import GuestLink from '../qr/GuestLink.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import SaleActivity from './SaleActivity.vue';
import { t } from './salesPageWording';

const props = defineProps<{ id: string }>();
const live = useLiveSale(props.id);
const { data: latest } = live;
</script>

<template>
  <LoadState v-slot="{ data: sale }" :load="live">
    <PageHeader :title="sale.name" :parent="{ to: '/sales', label: words.sales }">
      <template #status>
        <StatusTag v-bind="saleStatus(sale)" />
        <span class="muted figure">{{ describeCountdown(sale) }}</span>
      </template>
      <ActionButtons size="medium" :actions="saleActions(() => latest ?? sale)" />
    </PageHeader>
    <div class="with-aside">
      <div class="stack">
        <PanelCard><SaleFigures :sale="sale" /></PanelCard>
        <SaleActivity :sale="sale" />
      </div>
      <div class="stack">
        <PanelCard :title="t.details"><FactList :facts="saleFacts(sale)" /></PanelCard>
        <PanelCard v-if="isOpen(sale)" :title="t.link" :hint="t.linkHint">
          <GuestLink :name="sale.name" :path="`/sales/${sale.id}`" :size="160" :label="t.seeAsGuest" />
        </PanelCard>
      </div>
    </div>
  </LoadState>
</template>
