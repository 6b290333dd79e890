<!-- What was bought during a visit, and while that lasts, the way to the shelf. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import type { Booking } from '../../shared/orders';
import { useLoad } from '../../shared/useLoad';
import { hasShelf } from '../goods/loadShelf';
import { hasVisit } from '../orders/status';
import LinkRow from '../ui/LinkRow.vue';
import PurchaseLinks from './PurchaseLinks.vue';
import { usePurchases } from './usePurchases';

const { visit } = defineProps<{ visit: Booking }>();

const t = defineMessages(
  { buy: '选购商品', bought: '本次购买的商品' },
  { buy: 'Buy from the shelf', bought: 'Bought during this visit' },
);

const { data: canBuy } = useLoad(async () => hasVisit(visit) && hasShelf(visit.shop_id));
const { data: purchases } = usePurchases({ parent_id: visit.id });
</script>

<template>
  <LinkRow v-if="canBuy" icon="goods" :label="t.buy" :to="`/shops/${visit.shop_id}/goods?visit=${visit.id}`" />
  <section v-if="purchases?.length" class="card stack">
    <h2>{{ t.bought }}</h2>
    <PurchaseLinks :purchases="purchases" />
  </section>
</template>
