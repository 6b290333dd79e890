<!-- What a cabinet's row in a table shows after its name. -->
<script setup lang="ts">
import { concernsOf, connectionOf } from '../../staff/lending/cabinets';
import FillBar from '../../staff/lending/FillBar.vue';
import type { Cabinet } from '../../staff/records';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import StatusTag from '../ui/StatusTag.vue';

defineProps<{ cabinet: Cabinet }>();
</script>

<template>
  <td>{{ nameOf(catalog.shops, cabinet.shop_id) }}</td>
  <td><FillBar :cabinet="cabinet" /></td>
  <td>
    <span v-if="!cabinet.retired" class="row">
      <StatusTag
        v-for="status in [connectionOf(cabinet), ...concernsOf(cabinet)]"
        :key="status.label"
        v-bind="status"
      />
    </span>
  </td>
</template>
