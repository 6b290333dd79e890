<script setup lang="ts">
import { catalog } from '../../admin/catalog';
import { formatPhone, orderStatus } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Pages } from '../../shared/usePages';
import { formatMoney } from '../../shared/money';
import { dotted } from '../../staff/action';
import type { Empty } from '../../staff/item';
import { describeOrder } from '../../staff/orders/orderSummary';
import type { StaffOrder } from '../../staff/records';
import PagedList from '../ui/PagedList.vue';

defineProps<{ orders: Pages<StaffOrder>; empty: Empty }>();
</script>

<template>
  <PagedList v-slot="{ items }" :pages="orders" :empty="empty">
    <div class="card lines">
      <RouterLink v-for="order in items" :key="order.id" :to="`/orders/${order.id}`">
        <p class="spread">
          <span class="strong">{{ describeOrder(order).what }}</span>
          <StatusTag v-bind="orderStatus(order.state, order.kind)" />
        </p>
        <p class="spread">
          <span>{{ describeOrder(order).when }}</span>
          <span class="figure">{{ formatMoney(order.total) }}</span>
        </p>
        <p class="muted">{{ dotted(formatPhone(order.member.phone), catalog.shops.length > 1 && order.shop.name) }}</p>
      </RouterLink>
    </div>
  </PagedList>
</template>
