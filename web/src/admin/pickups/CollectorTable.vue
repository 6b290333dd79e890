<script setup lang="ts">
import { describeRatings } from '../../shared/pickupWording';
import { present } from '../../staff/action';
import { collectorName, dutyStatus } from '../../staff/pickups/collectors';
import { t as pickups } from '../../staff/pickups/pickupWording';
import type { Collector } from '../../staff/records';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import { formatPhone } from '../orders/orderWording';
import DataTable from '../ui/DataTable.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import { t } from './pickupsPageWording';

defineProps<{ collectors: Collector[] }>();
/** The buttons at the end of a row. */
defineSlots<{ default?(props: { collector: Collector }): unknown }>();
</script>

<template>
  <DataTable
    v-slot="{ row }"
    :headings="[
      ...present([t.name, t.phone, catalog.shops.length > 1 && words.shop]),
      words.status,
      t.workload,
      t.rating,
      '',
    ]"
    :rows="collectors"
  >
    <td>
      <RouterLink :to="`/pickups/all?collector=${row.id}`" class="strong" :class="{ muted: row.retired }">
        {{ collectorName(row) }}
      </RouterLink>
    </td>
    <td class="figure">{{ formatPhone(row.phone) }}</td>
    <td v-if="catalog.shops.length > 1">{{ nameOf(catalog.shops, row.shop_id) }}</td>
    <td><StatusTag v-bind="dutyStatus(row)" /></td>
    <td>{{ pickups.workload(row.workload, row.capacity) }}</td>
    <td :class="{ muted: row.ratings === 0 }">{{ describeRatings(row) }}</td>
    <td class="actions"><slot :collector="row" /></td>
  </DataTable>
</template>
