<!-- The home page of an operator who has cabinets and no spaces. -->
<script setup lang="ts">
import { useLiveCabinets } from '../../staff/lending/cabinets';
import { t } from '../../staff/lending/cabinetWording';
import { useDesks } from '../../staff/lending/desks';
import CabinetColumns from '../cabinets/CabinetColumns.vue';
import { catalog } from '../catalog';
import { inService } from '../lists';
import DataTable from '../ui/DataTable.vue';
import FigureTile from '../ui/FigureTile.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const desks = useDesks();
useLiveCabinets();
</script>

<template>
  <PanelCard :title="t.waiting">
    <div class="fields">
      <RouterLink v-for="{ path, label, count } in desks" :key="path" :to="path" :class="{ waiting: count }">
        <FigureTile :label="label" :value="String(count ?? '—')" />
      </RouterLink>
    </div>
  </PanelCard>
  <PanelCard :title="words.cabinets" flush>
    <DataTable
      v-slot="{ row }"
      :headings="[words.name, words.shop, t.stock, words.status]"
      :rows="inService(catalog.cabinets)"
      :link="(cabinet) => `/cabinets/${cabinet.id}`"
    >
      <td>
        <RouterLink :to="`/cabinets/${row.id}`" class="strong">{{ row.name }}</RouterLink>
      </td>
      <CabinetColumns :cabinet="row" />
    </DataTable>
  </PanelCard>
</template>

<style scoped>
.fields a {
  padding: 10px 14px;
  border-radius: 10px;
  background: var(--paper);
  color: var(--muted);
  text-decoration: none;
}

.fields .waiting {
  background: var(--amber-soft);
  color: var(--amber);
}
</style>
