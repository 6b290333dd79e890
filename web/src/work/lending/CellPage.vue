<script setup lang="ts">
import { computed } from 'vue';
import { zoneOf } from '../../admin/catalog';
import StatusTag from '../../admin/ui/StatusTag.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { cellName } from '../../shared/lendingWording';
import { useGrid } from '../../staff/lending/cabinets';
import { t } from '../../staff/lending/cabinetWording';
import { cellActions } from '../../staff/lending/cellActions';
import CellFacts from '../../staff/lending/CellFacts.vue';
import { cellStatus } from '../../staff/lending/cells';
import ActionButtons from '../ui/ActionButtons.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';
import CellJournal from './CellJournal.vue';

const props = defineProps<{ id: string; number: string }>();
const grid = useGrid(props.id);
const cell = computed(() => grid.data.value?.grid[Number(props.number) - 1]);
</script>

<template>
  <PageFrame :title="cellName(Number(number))" :parent="`/cabinets/${id}`">
    <template #status><StatusTag v-if="cell" v-bind="cellStatus(cell)" /></template>
    <LoadState v-slot="{ data: cabinet }" :load="grid">
      <template v-if="cell">
        <TitledCard :title="cabinet.name"><CellFacts :cell="cell" :zone="zoneOf(cabinet.shop_id)" /></TitledCard>
        <ActionButtons :actions="cellActions(cabinet, cell)" />
        <CellJournal :cell-id="cell.id" :zone="zoneOf(cabinet.shop_id)" />
      </template>
      <StateMessage v-else icon="cabinet" :title="t.unknownCell" />
    </LoadState>
  </PageFrame>
</template>
