<script setup lang="ts">
import { present } from '../../staff/action';
import { describeAmount, describeOrder, statusOf } from '../../staff/orders/orderSummary';
import type { StaffOrder } from '../../staff/records';
import DataTable from '../ui/DataTable.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import { formatPhone, t } from './orderWording';

/** Orders `ofOneMember` do not repeat who that is. */
defineProps<{ orders: StaffOrder[]; ofOneMember?: boolean }>();
</script>

<template>
  <DataTable
    v-slot="{ row }"
    :headings="present([t.number, t.item, words.time, !ofOneMember && words.guest, t.amount, words.status])"
    :rows="orders"
    :link="(order) => `/orders/${order.id}`"
  >
    <td>
      <RouterLink :to="`/orders/${row.id}`" class="strong figure">{{ row.number }}</RouterLink>
    </td>
    <td>
      {{ describeOrder(row).what }}
      <p class="muted small">{{ row.shop.name }}</p>
    </td>
    <td>{{ describeOrder(row).when }}</td>
    <td v-if="!ofOneMember" class="figure">{{ formatPhone(row.member.phone) }}</td>
    <td class="figure">{{ describeAmount(row) }}</td>
    <td><StatusTag v-bind="statusOf(row)" /></td>
  </DataTable>
</template>
