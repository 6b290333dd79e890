<script setup lang="ts">
import { creditEntryName } from '../../shared/lendingWording';
import { formatDateTime } from '../../shared/time';
import { signedPoints, t, useCreditHistory } from '../../staff/lending/credit';
import { t as members } from '../../staff/members/memberWording';
import { zoneOf } from '../catalog';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const props = defineProps<{ memberId: string }>();
const entries = useCreditHistory(props.memberId);
</script>

<template>
  <PanelCard :title="t.history" flush>
    <PagedList :pages="entries">
      <template #default="{ items }">
        <DataTable v-slot="{ row }" :headings="[words.time, members.movement, t.change, t.credit]" :rows="items">
          <td>{{ formatDateTime(row.at, zoneOf()) }}</td>
          <td>
            {{ creditEntryName(row) }}
            <p v-if="row.order_id">
              <RouterLink :to="`/orders/${row.order_id}`">{{ row.title }}</RouterLink>
            </p>
            <p v-if="row.note" class="muted small">{{ row.note }}</p>
          </td>
          <td class="figure">{{ signedPoints(row.change) }}</td>
          <td class="figure strong">{{ row.credit }}</td>
        </DataTable>
      </template>
      <template #empty><EmptyState icon="book" :title="t.none" /></template>
    </PagedList>
  </PanelCard>
</template>
