<!-- A sale's purchases and movements. They are read again when its counts change, so at most once a second. -->
<script setup lang="ts">
import { watch } from 'vue';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { usePolling } from '../../shared/usePolling';
import type { Sale } from '../../staff/records';
import { useMovements } from '../../staff/sales/movements';
import { readPurchases } from '../../staff/sales/purchases';
import { t as stocks } from '../../staff/sales/stockWording';
import MovementTable from '../goods/MovementTable.vue';
import { formatPhone, orderStatus, t as orders } from '../orders/orderWording';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import { t } from './salesPageWording';

const HANDOVER_POLL_MS = 15_000;

const { sale } = defineProps<{ sale: Sale }>();

const purchases = usePages((cursor) => readPurchases({ cursor, sale_id: sale.id, limit: 10 }));
const movements = useMovements(sale.stock_id);
const reload = () => Promise.all([purchases.reload(), movements.reload()]);
watch(() => [sale.remaining, sale.held, sale.sold].join(), reload);
// Handing over changes an order and no count.
usePolling(reload, () => HANDOVER_POLL_MS);
</script>

<template>
  <PanelCard :title="t.purchases" flush>
    <PagedList :pages="purchases">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[orders.number, words.time, words.guest, t.quantity, orders.amount, words.status]"
          :rows="items"
          :link="({ id }) => `/orders/${id}`"
          compact
        >
          <td>
            <RouterLink :to="`/orders/${row.id}`" class="strong figure">{{ row.number }}</RouterLink>
          </td>
          <td class="figure">{{ formatDateTime(row.created_at, row.shop.timezone) }}</td>
          <td class="figure">{{ formatPhone(row.member.phone) }}</td>
          <td class="figure">{{ row.items[0]?.quantity }}</td>
          <td class="figure">{{ formatMoney(row.total) }}</td>
          <td><StatusTag v-bind="orderStatus(row.state, row.kind)" /></td>
        </DataTable>
      </template>
      <template #empty><EmptyState icon="receipt" :title="t.noPurchases" /></template>
    </PagedList>
  </PanelCard>
  <PanelCard :title="stocks.movements" flush>
    <MovementTable :movements="movements" keeper="sale" :zone="sale.shop.timezone" />
  </PanelCard>
</template>
