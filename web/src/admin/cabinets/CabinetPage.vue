<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import { cellName } from '../../shared/lendingWording';
import { dotted } from '../../staff/action';
import ActionButtons from '../../staff/console/ActionButtons.vue';
import {
  adviceOn,
  concernsOf,
  connectionOf,
  describeLastCount,
  describeStock,
  useGrid,
} from '../../staff/lending/cabinets';
import { t } from '../../staff/lending/cabinetWording';
import { cabinetActions, cellActions } from '../../staff/lending/cellActions';
import CellFacts from '../../staff/lending/CellFacts.vue';
import CellGrid from '../../staff/lending/CellGrid.vue';
import { cellStatus } from '../../staff/lending/cells';
import type { Cabinet } from '../../staff/records';
import { catalog, zoneOf } from '../catalog';
import IssuedSecret from '../devices/IssuedSecret.vue';
import { t as devices } from '../devices/deviceWording';
import { DEVICE_POLL_MS } from '../devices/useLiveDevices';
import { nameOf } from '../lists';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import EquipmentPanel from './EquipmentPanel.vue';
import { t as setUp } from './setUpWording';
import StockJournal from './StockJournal.vue';

const props = defineProps<{ record: Cabinet }>();

const grid = useGrid(props.record.id, DEVICE_POLL_MS);
const chosen = useQueryParam('cell');
const cell = computed(() => grid.data.value?.grid[Number(chosen.value) - 1]);
const zone = computed(() => zoneOf(props.record.shop_id));
</script>

<template>
  <LoadState v-slot="{ data: cabinet }" :load="grid">
    <PageHeader
      :title="cabinet.name"
      :intro="dotted(nameOf(catalog.shops, cabinet.shop_id), describeStock(cabinet), describeLastCount(cabinet))"
      :parent="{ to: '/cabinets', label: words.cabinets }"
    >
      <template #status>
        <StatusTag
          v-for="status in [connectionOf(cabinet), ...concernsOf(cabinet)]"
          :key="status.label"
          v-bind="status"
        />
      </template>
      <template v-if="can('operate')">
        <LinkButton type="default" :to="`/cabinets/${cabinet.id}/edit`">{{ devices.edit }}</LinkButton>
        <LinkButton
          v-if="!cabinet.retired"
          type="default"
          :to="`/shops/qr-cards?shop=${cabinet.shop_id}&only=${cabinet.id}`"
        >
          {{ words.qrCards }}
        </LinkButton>
      </template>
      <ActionButtons size="medium" :actions="cabinetActions(cabinet)" />
    </PageHeader>
    <IssuedSecret :device-id="cabinet.device_id">
      <NAlert v-for="advice in adviceOn(cabinet)" :key="advice" type="warning">{{ advice }}</NAlert>
    </IssuedSecret>
    <div class="with-aside">
      <div class="stack">
        <PanelCard :title="t.cells">
          <CellGrid :cells="cabinet.grid" :chosen="cell?.number" @choose="chosen = String($event)" />
        </PanelCard>
        <EquipmentPanel v-if="can('operate')" :cabinet="cabinet" />
      </div>
      <aside v-if="cell" class="stack">
        <PanelCard :title="cellName(cell.number)">
          <template #action><StatusTag v-bind="cellStatus(cell)" /></template>
          <CellFacts :cell="cell" :zone="zone" />
          <ActionButtons :actions="cellActions(cabinet, cell)" />
        </PanelCard>
        <PanelCard :title="t.history"
          ><StockJournal :id="cell.id" :key="cell.id" subject="cells" :zone="zone"
        /></PanelCard>
      </aside>
      <PanelCard v-else flush>
        <EmptyState icon="cabinet" :title="setUp.chooseCell" :hint="setUp.chooseCellHint" />
      </PanelCard>
    </div>
  </LoadState>
</template>

<style scoped>
aside {
  position: sticky;
  top: 16px;
}
</style>
