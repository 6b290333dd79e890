<script setup lang="ts">
import { computed } from 'vue';
import { catalog, zoneOf } from '../../admin/catalog';
import { byId } from '../../admin/lists';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../../staff/action';
import FactList from '../../staff/FactList.vue';
import { describeChange, movementName, useMovements } from '../../staff/sales/movements';
import { stockActions } from '../../staff/sales/stockActions';
import StockFigures from '../../staff/sales/StockFigures.vue';
import { stockFacts, stockStatus, useLiveStocks } from '../../staff/sales/stocks';
import { t } from '../../staff/sales/stockWording';
import { useCurrent } from '../../staff/useCurrent';
import ActionButtons from '../ui/ActionButtons.vue';
import PagedList from '../ui/PagedList.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';

const props = defineProps<{ id: string }>();

useLiveStocks();
const stock = computed(() => byId(catalog.stocks, props.id));
const status = computed(() => stock.value && stockStatus(stock.value));
const movements = useCurrent('board', useMovements(props.id));
</script>

<template>
  <PageFrame :title="stock?.name ?? words.stock" parent="/goods">
    <template #status><StatusTag v-if="status" v-bind="status" /></template>
    <template v-if="stock">
      <StockFigures class="card" :counts="stock" />
      <ActionButtons :actions="stockActions(stock)" />
      <FactList class="card" :facts="stockFacts(stock)" />
      <TitledCard :title="t.movements">
        <PagedList v-slot="{ items }" :pages="movements" :empty="{ icon: 'clock', title: t.noMovements }">
          <div v-for="movement in items" :key="movement.revision">
            <p class="spread">
              <RouterLink v-if="movement.order_id" :to="`/orders/${movement.order_id}`">
                {{ movementName(movement, 'shop') }}
              </RouterLink>
              <span v-else>{{ dotted(movementName(movement, 'shop'), movement.note) }}</span>
              <span class="figure strong">{{ describeChange(movement) }}</span>
            </p>
            <p class="spread muted small">
              <span>{{ dotted(formatDateTime(movement.at, zoneOf(stock.shop_id)), movement.staff_name) }}</span>
              <span class="figure">{{ t.left(movement.remaining) }}</span>
            </p>
          </div>
        </PagedList>
      </TitledCard>
    </template>
    <StateMessage v-else icon="search" :title="t.noMatch" />
  </PageFrame>
</template>

<style scoped>
a {
  color: var(--green);
}
</style>
