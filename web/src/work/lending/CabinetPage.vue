<script setup lang="ts">
import { useRouter } from 'vue-router';
import { can } from '../../admin/session';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import LinkRow from '../../guest/ui/LinkRow.vue';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { adviceOn, connectionOf, describeLastCount, useGrid } from '../../staff/lending/cabinets';
import { cabinetActions } from '../../staff/lending/cellActions';
import CellGrid from '../../staff/lending/CellGrid.vue';
import { cellPath } from '../../staff/lending/cells';
import FillBar from '../../staff/lending/FillBar.vue';
import ActionButtons from '../ui/ActionButtons.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import { t } from './stocktakeWording';

const props = defineProps<{ id: string }>();
const router = useRouter();
const grid = useGrid(props.id);
const { data: loaded } = grid;
</script>

<template>
  <PageFrame :title="loaded?.name ?? words.cabinets" parent="/cabinets">
    <template #status><StatusTag v-if="loaded" v-bind="connectionOf(loaded)" /></template>
    <LoadState v-slot="{ data: cabinet }" :load="grid">
      <NoticeBox v-for="advice in adviceOn(cabinet)" :key="advice" tone="warning">{{ advice }}</NoticeBox>
      <ActionButtons :actions="cabinetActions(cabinet)" />
      <LinkRow v-if="can('operate')" :to="`/cabinets/${id}/stocktake`" icon="check" :label="t.title">
        <span class="muted">{{ describeLastCount(cabinet) }}</span>
      </LinkRow>
      <section class="card stack">
        <FillBar :cabinet="cabinet" />
        <CellGrid :cells="cabinet.grid" @choose="router.push(cellPath(id, $event))" />
      </section>
    </LoadState>
  </PageFrame>
</template>

<style scoped>
section.card {
  padding: 10px;
}
</style>
