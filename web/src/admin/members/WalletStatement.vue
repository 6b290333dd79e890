<script setup lang="ts">
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { entryName, signed, t } from '../../staff/members/memberWording';
import { useStatement } from '../../staff/members/useMember';
import { zoneOf } from '../catalog';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const props = defineProps<{ memberId: string }>();
const entries = useStatement(props.memberId);
</script>

<template>
  <PanelCard :title="t.statement" flush>
    <PagedList :pages="entries">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[words.time, t.movement, t.cash, t.bonus, t.balance]"
          :rows="items.map((entry, index) => ({ ...entry, id: String(index) }))"
        >
          <td>{{ formatDateTime(row.at, zoneOf()) }}</td>
          <td>
            <RouterLink v-if="row.order_id" :to="`/orders/${row.order_id}`">{{ entryName(row.kind) }}</RouterLink>
            <template v-else>{{ entryName(row.kind) }}</template>
          </td>
          <td class="figure">{{ signed(row.cash) }}</td>
          <td class="figure">{{ signed(row.bonus) }}</td>
          <td class="figure strong">{{ formatMoney(row.balance) }}</td>
        </DataTable>
      </template>
      <template #empty><EmptyState icon="wallet" :title="t.noEntries" /></template>
    </PagedList>
  </PanelCard>
</template>
