<script setup lang="ts">
import PageTabs from '../ui/PageTabs.vue';
import { t as vouchers } from '../vouchers/voucherWording';
import { t } from './offerWording';
</script>

<template>
  <PageTabs
    :pages="{
      '/offers/topups': t.topups,
      '/offers/coupons': t.coupons,
      '/offers/cards': t.cards,
      '/offers/deals': vouchers.deals,
      '/offers/vouchers': vouchers.vouchers,
    }"
  />
</template>
