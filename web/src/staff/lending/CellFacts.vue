<!-- What the records say of a cell, beside what its cabinet senses. -->
<script setup lang="ts">
import { computed } from 'vue';
import { formatPhone } from '../../admin/orders/orderWording';
import { dotted } from '../action';
import type { Cell } from '../records';
import { t } from './cabinetWording';
import { cellWarnings, describeSensed } from './cells';

const props = defineProps<{ cell: Cell; zone: string }>();
const sensed = computed(() => describeSensed(props.cell));
</script>

<template>
  <p v-for="warning in cellWarnings(cell, zone)" :key="warning" class="warning" role="status">{{ warning }}</p>
  <dl class="facts">
    <dt>{{ t.recorded }}</dt>
    <dd :class="{ strong: cell.copy }">{{ cell.copy ? dotted(cell.copy.title, cell.copy.author) : t.nothing }}</dd>
    <template v-if="sensed">
      <dt>{{ t.sensed }}</dt>
      <dd>{{ sensed }}</dd>
    </template>
    <template v-if="cell.copy?.tag">
      <dt>{{ t.tag }}</dt>
      <dd>{{ cell.copy.tag }}</dd>
    </template>
    <template v-if="cell.copy?.owner_phone">
      <dt>{{ t.owner }}</dt>
      <dd>
        <RouterLink :to="`/members/${cell.copy.owner_id}`">
          {{ dotted(cell.copy.owner_name, formatPhone(cell.copy.owner_phone)) }}
        </RouterLink>
      </dd>
    </template>
    <template v-if="cell.loan">
      <dt>{{ t.reservedFor }}</dt>
      <dd>
        <p>{{ dotted(cell.loan.member_name, formatPhone(cell.loan.phone), !cell.copy && cell.loan.title) }}</p>
        <RouterLink :to="`/orders/${cell.loan.order_id}`">{{ t.seeLoan }}</RouterLink>
      </dd>
    </template>
  </dl>
</template>

<style scoped>
.warning {
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--amber-soft);
}

a {
  color: var(--green);
}
</style>
