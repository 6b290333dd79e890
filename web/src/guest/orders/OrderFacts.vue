<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking } from '../../shared/orders';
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
    ordered: 'Ordered',
    number: 'Order no.',
    phone: 'Shop phone',
  },
);

const facts = computed(() => {
  const zone = order.shop.timezone;
  const details = isBooking(order)
    ? [
        [t.place, `${order.shop.name} · ${order.space_name}`],
        [t.address, order.shop.address],
        [order.metered ? t.prepaid : t.booked, formatSpan(order.start, order.end, zone)],
        [t.persons, order.persons],
        [t.entered, order.entered_at && formatDateTime(order.entered_at, zone)],
        [t.finished, order.finished_at && formatDateTime(order.finished_at, zone)],
      ]
    : [
        [t.place, order.shop.name],
        [t.ordered, formatDateTime(order.created_at, zone)],
      ];
  return [...details, [t.number, order.number]].filter(([, value]) => value);
});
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
