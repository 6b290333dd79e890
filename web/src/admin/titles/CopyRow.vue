<!-- A copy on its title's page, where its place says more than its title. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import ItemRow from '../../staff/console/ItemRow.vue';
import { describePlace } from '../../staff/lending/copies';
import { copyItem } from '../../staff/lending/copyItems';
import type { Copy } from '../../staff/records';
import StockJournal from '../cabinets/StockJournal.vue';
import { zoneOf } from '../catalog';
import { t } from './titleWording';

const props = defineProps<{ copy: Copy }>();
const wasUnfolded = ref(false);

const item = computed(() => {
  const { status, ...rest } = copyItem(props.copy);
  const place = describePlace(props.copy);
  return { ...rest, title: place || (status?.label ?? ''), status: place ? status : undefined, history: undefined };
});
</script>

<template>
  <ItemRow :item="item">
    <details @toggle="wasUnfolded = true">
      <summary class="muted small">{{ t.copyHistory }}</summary>
      <StockJournal v-if="wasUnfolded" :id="copy.id" subject="copies" :zone="zoneOf(copy.shop_id)" />
    </details>
  </ItemRow>
</template>

<style scoped>
summary {
  width: fit-content;
  margin-bottom: 4px;
  cursor: pointer;
}
</style>
