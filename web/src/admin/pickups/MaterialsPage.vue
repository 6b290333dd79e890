<script setup lang="ts">
import { formatMoney } from '../../shared/money';
import { catalog } from '../catalog';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import { t } from './pickupsPageWording';
import PickupTabs from './PickupTabs.vue';
</script>

<template>
  <RecordList
    icon="scale"
    path="/pickups/materials"
    :title="words.pickups"
    :intro="t.materialsIntro"
    :add-label="t.addMaterial"
    :empty-title="t.noMaterials"
    :headings="[t.price]"
    :records="catalog.materials"
  >
    <template #tabs><PickupTabs /></template>
    <template #default="{ record }">
      <td class="figure">{{ formatMoney(record.price_per_kg) }}</td>
    </template>
  </RecordList>
</template>
