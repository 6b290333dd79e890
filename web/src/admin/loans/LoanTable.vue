<script setup lang="ts">
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { present } from '../../staff/action';
import { describePlace } from '../../staff/lending/copies';
import { t } from '../../staff/lending/loanWording';
import type { StaffLoan } from '../../staff/records';
import { formatPhone, orderStatus, t as orders } from '../orders/orderWording';
import DataTable from '../ui/DataTable.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';

/** A `brief` table has no amounts, and leads nowhere. */
defineProps<{ loans: StaffLoan[]; brief?: boolean }>();
</script>

<template>
  <DataTable
    v-slot="{ row }"
    :headings="present([t.book, words.guest, t.due, !brief && orders.amount, words.status])"
    :rows="loans"
    :link="brief ? undefined : (loan) => `/orders/${loan.id}`"
  >
    <td>
      <span v-if="brief">{{ row.title }}</span>
      <RouterLink v-else :to="`/orders/${row.id}`" class="strong">{{ row.title }}</RouterLink>
      <p class="muted small">{{ describePlace(row) }}</p>
    </td>
    <td>
      <p class="figure">{{ formatPhone(row.member.phone) }}</p>
      <p class="muted small">{{ row.member.name }}</p>
    </td>
    <td>{{ row.due_at ? formatDateTime(row.due_at, row.shop.timezone) : '—' }}</td>
    <td v-if="!brief" class="figure">{{ row.total ? formatMoney(row.total) : '—' }}</td>
    <td><StatusTag v-bind="orderStatus(row.state, row.kind)" /></td>
  </DataTable>
</template>
