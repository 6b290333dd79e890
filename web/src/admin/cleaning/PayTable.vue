<script setup lang="ts">
import { formatMoney } from '../../shared/money';
import { t } from '../../staff/cleaning/cleaningWording';
import { usePay } from '../../staff/cleaning/usePay';
import { usePeriod } from '../period';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import PeriodPicker from '../ui/PeriodPicker.vue';

const props = defineProps<{ shopId: string }>();
const period = usePeriod('thisMonth');
const pay = usePay(
  () => period.value,
  () => props.shopId,
);
</script>

<template>
  <PanelCard :title="t.pay" :hint="t.payHint" flush>
    <template #action><PeriodPicker v-model="period" /></template>
    <LoadState v-slot="{ data: cleaners }" :load="pay">
      <EmptyState v-if="cleaners.length === 0" icon="broom" :title="t.noPay" />
      <template v-else>
        <DataTable
          v-slot="{ row }"
          :headings="[t.cleaner, t.states.accepted, t.states.submitted, t.states.rejected, t.pay]"
          :rows="cleaners.map((row) => ({ ...row, id: row.cleaner_id }))"
        >
          <td class="strong">{{ row.cleaner_name }}</td>
          <td>{{ row.accepted }}</td>
          <td>{{ row.submitted }}</td>
          <td>{{ row.rejected }}</td>
          <td class="strong figure">{{ formatMoney(row.pay) }}</td>
        </DataTable>
        <p class="total strong">{{ t.total }} {{ formatMoney(cleaners.reduce((sum, row) => sum + row.pay, 0)) }}</p>
      </template>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.total {
  padding: 14px 22px;
  border-top: 1px solid var(--line);
}
</style>
