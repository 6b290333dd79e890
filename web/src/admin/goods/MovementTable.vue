<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import type { Pages } from '../../shared/usePages';
import { dotted } from '../../staff/action';
import { describeChange, movementName, type StockKeeper } from '../../staff/sales/movements';
import { t } from '../../staff/sales/stockWording';
import DataTable from '../ui/DataTable.vue';
import PagedList from '../ui/PagedList.vue';
import { words } from '../words';

defineProps<{ movements: Pages<Schemas['StockMovement']>; keeper: StockKeeper; zone: string }>();
</script>

<template>
  <PagedList :pages="movements">
    <template #default="{ items }">
      <DataTable
        v-slot="{ row }"
        :headings="[words.time, t.what, t.change, t.remainingAfter, t.cause]"
        :rows="items"
        compact
      >
        <td class="figure muted">{{ formatDateTime(row.at, zone) }}</td>
        <td>{{ movementName(row, keeper) }}</td>
        <td class="figure strong">{{ describeChange(row) }}</td>
        <td class="figure">{{ row.remaining }}</td>
        <td>
          <span class="row">
            <RouterLink v-if="row.order_id" :to="`/orders/${row.order_id}`">{{ t.seeOrder }}</RouterLink>
            {{ dotted(row.staff_name, row.note) }}
          </span>
        </td>
      </DataTable>
    </template>
    <template #empty>
      <p class="none muted">{{ t.noMovements }}</p>
    </template>
  </PagedList>
</template>

<style scoped>
.none {
  padding: 0 22px 22px;
}
</style>
