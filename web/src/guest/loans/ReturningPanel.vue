<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import CellGuide from '../cabinets/CellGuide.vue';

defineProps<{ order: Loan }>();

const t = defineMessages(
  { wayOut: '已通知门店，核实期间不增加逾期费。如果柜门其实开了，请把书放进去关好；否则请带好书，联系门店。' },
  {
    wayOut:
      'We have alerted the shop, and no fine builds up meanwhile. If the door did open, put the book in and close it. Otherwise keep the book and call.',
  },
);
</script>

<template>
  <section class="card stack">
    <CellGuide :visit="order" purpose="put" :way-out="t.wayOut" :phone="order.shop.phone" />
  </section>
</template>
