<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { inService, nameOf } from '../../admin/lists';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { concernsOf, connectionOf, useLiveCabinets } from '../../staff/lending/cabinets';
import { t } from '../../staff/lending/cabinetWording';
import { useDesks } from '../../staff/lending/desks';
import FillBar from '../../staff/lending/FillBar.vue';
import PageFrame from '../ui/PageFrame.vue';

const desks = useDesks();
useLiveCabinets();
const cabinets = computed(() => inService(catalog.cabinets));
</script>

<template>
  <PageFrame :title="words.cabinets">
    <div class="desks">
      <RouterLink v-for="{ path, label, count } in desks" :key="path" :to="path" :class="{ 'tone-warning': count }">
        <span>{{ label }}</span>
        <span class="count figure">{{ count }}</span>
      </RouterLink>
    </div>
    <StateMessage v-if="cabinets.length === 0" icon="cabinet" :title="t.empty" />
    <div v-else class="card lines">
      <RouterLink v-for="cabinet in cabinets" :key="cabinet.id" :to="`/cabinets/${cabinet.id}`">
        <p class="row">
          <span class="strong grow">{{ cabinet.name }}</span>
          <StatusTag
            v-for="status in [...concernsOf(cabinet), connectionOf(cabinet)]"
            :key="status.label"
            v-bind="status"
          />
        </p>
        <p v-if="catalog.shops.length > 1" class="muted">{{ nameOf(catalog.shops, cabinet.shop_id) }}</p>
        <FillBar :cabinet="cabinet" />
      </RouterLink>
    </div>
  </PageFrame>
</template>

<style scoped>
.desks {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
}

.desks a {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 6px;
  min-height: 48px;
  padding: 0 12px;
  border-radius: 12px;
  font-size: 14px;
}

.desks a:not(.tone-warning) {
  background: var(--card);
  color: var(--muted);
}

.count {
  font-size: 18px;
  font-weight: 650;
}

.lines .grow {
  flex-basis: 35%;
}
</style>
