<script setup lang="ts">
import { catalog } from '../../admin/catalog';
import { formatPhone } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Pages } from '../../shared/usePages';
import { dotted } from '../../staff/action';
import type { Empty } from '../../staff/item';
import { describeAmount, describeOrder, statusOf } from '../../staff/orders/orderSummary';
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
          <StatusTag v-bind="statusOf(order)" />
        </p>
        <p class="spread">
          <span>{{ describeOrder(order).when }}</span>
          <span class="figure">{{ describeAmount(order) }}</span>
        </p>
        <p class="muted">{{ dotted(formatPhone(order.member.phone), catalog.shops.length > 1 && order.shop.name) }}</p>
      </RouterLink>
    </div>
  </PagedList>
</template>
