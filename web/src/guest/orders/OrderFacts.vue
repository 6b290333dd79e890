<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { formatDateTime, formatSpan } from '../../shared/time';
import { dialLink } from '../shops/contact';

const { order } = defineProps<{ order: Schemas['Order'] }>();

const t = defineMessages(
  {
    place: '地点',
    address: '地址',
    booked: '预订时段',
    prepaid: '预付时段',
    persons: '人数',
    entered: '进门时间',
    finished: '结束时间',
    lender: '借出门店',
    pickedUp: '取书时间',
    due: '应还时间',
    returned: '归还时间',
    window: '上门时间',
    shop: '服务门店',
    note: '备注',
    location: '定位',
    approximate: '没有定位，回收员按地址上门',
    ordered: '下单时间',
    number: '订单号',
    phone: '门店电话',
  },
  {
    place: 'Where',
    address: 'Address',
    booked: 'Booked for',
    prepaid: 'Prepaid for',
    persons: 'People',
    entered: 'Arrived',
    finished: 'Finished',
    lender: 'Lent by',
    pickedUp: 'Picked up',
    due: 'Due',
    returned: 'Returned',
    window: 'When',
    shop: 'Shop',
    note: 'Note',
    location: 'Location',
    approximate: 'None, so the collector goes by the address',
    ordered: 'Ordered',
    number: 'Order no.',
    phone: 'Shop phone',
  },
);

function details() {
  const zone = order.shop.timezone;
  const when = (instant?: string | null) => instant && formatDateTime(instant, zone);
  if (isBooking(order)) {
    return [
      [t.place, `${order.shop.name} · ${order.space_name}`],
      [t.address, order.shop.address],
      [order.metered ? t.prepaid : t.booked, formatSpan(order.start, order.end, zone)],
      [t.persons, order.persons],
      [t.entered, when(order.entered_at)],
      [t.finished, when(order.finished_at)],
    ];
  }
  if (isLoan(order)) {
    return [
      [t.lender, order.shop.name],
      [t.address, !order.picked_up_at && order.shop.address],
      order.picked_up_at ? [t.pickedUp, when(order.picked_up_at)] : [t.ordered, when(order.created_at)],
      [t.due, when(order.due_at)],
      [t.returned, when(order.returned_at)],
    ];
  }
  if (isPickup(order)) {
    return [
      [t.address, order.address],
      [t.window, order.window_start && order.window_end && formatSpan(order.window_start, order.window_end, zone)],
      [t.location, order.approximate ? t.approximate : undefined],
      [t.note, order.note],
      [t.shop, order.shop.name],
      [t.ordered, when(order.created_at)],
    ];
  }
  return [
    [t.place, order.shop.name],
    [t.address, isPurchase(order) && order.shop.address],
    [t.ordered, when(order.created_at)],
  ];
}

const facts = computed(() => [...details(), [t.number, order.number]].filter(([, value]) => value));
</script>

<template>
  <dl class="card">
    <template v-for="([label, value], index) in facts" :key="index">
      <dt>{{ label }}</dt>
      <dd>{{ value }}</dd>
    </template>
    <template v-if="order.shop.phone">
      <dt>{{ t.phone }}</dt>
      <dd>
        <a class="link" :href="dialLink(order.shop.phone)">{{ order.shop.phone }}</a>
      </dd>
    </template>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 8px 16px;
  font-size: 14px;
}

dt {
  color: var(--muted);
}

dd {
  text-align: right;
}
</style>
