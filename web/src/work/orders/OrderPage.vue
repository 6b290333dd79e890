<script setup lang="ts">
import { t } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { isBooking, isPickup, isPurchase } from '../../shared/orders';
import { orderKindName } from '../../shared/vocabulary';
import { t as cabinetWords } from '../../staff/lending/cabinetMessages';
import LoanMessages from '../../staff/lending/LoanMessages.vue';
import { t as journalWords } from '../../staff/orders/journalWording';
import { orderActions } from '../../staff/orders/orderActions';
import OrderBill from '../../staff/orders/OrderBill.vue';
import OrderFacts from '../../staff/orders/OrderFacts.vue';
import OrderJournal from '../../staff/orders/OrderJournal.vue';
import OrderMoney from '../../staff/orders/OrderMoney.vue';
import { hasBill, statusOf } from '../../staff/orders/orderSummary';
import { useOrder } from '../../staff/orders/useOrders';
import PickupOffers from '../../staff/pickups/PickupOffers.vue';
import PickupPlace from '../../staff/pickups/PickupPlace.vue';
import { t as pickups } from '../../staff/pickups/pickupWording';
import WeighingSlip from '../../staff/pickups/WeighingSlip.vue';
import { requestsOf } from '../../staff/requests/requestItems';
import OrderFootage from '../../staff/safeguards/OrderFootage.vue';
import { t as handover } from '../../staff/sales/handoverWording';
import PurchaseItems from '../../staff/sales/PurchaseItems.vue';
import VisitPurchases from '../../staff/sales/VisitPurchases.vue';
import ActionButtons from '../ui/ActionButtons.vue';
import ItemCard from '../ui/ItemCard.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';

const props = defineProps<{ id: string }>();
const record = useOrder(props.id);
const { data: loaded } = record;
</script>

<template>
  <PageFrame :title="t.title(loaded?.order.number ?? '')" parent="/orders">
    <template #status><StatusTag v-if="loaded" v-bind="statusOf(loaded.order)" /></template>
    <LoadState v-slot="{ data: { order, journal, messages, purchases, offers, readings } }" :load="record">
      <ItemCard v-for="request in requestsOf(order)" :key="request.id" :item="request" />
      <TitledCard :title="orderKindName(order.kind)"
        ><OrderFacts :order="order" :watt-hours="readings?.watt_hours"
      /></TitledCard>
      <TitledCard v-if="isPickup(order) && order.items.length > 0" :title="pickups.slip"
        ><WeighingSlip :pickup="order"
      /></TitledCard>
      <TitledCard v-if="isPurchase(order)" :title="handover.items"><PurchaseItems :purchase="order" /></TitledCard>
      <TitledCard v-if="purchases.length > 0" :title="handover.boughtDuring">
        <VisitPurchases :purchases="purchases" />
      </TitledCard>
      <ActionButtons :actions="orderActions(order)" />
      <PickupPlace v-if="isPickup(order)" :pickup="order" />
      <TitledCard v-if="offers" :title="pickups.offers"><PickupOffers :offers="offers" /></TitledCard>
      <TitledCard v-if="hasBill(order)" :title="t.bill"><OrderBill :order="order" /></TitledCard>
      <TitledCard v-if="hasBill(order)" :title="t.money">
        <OrderMoney v-slot="{ actions }" :order="order"><ActionButtons :actions="actions" /></OrderMoney>
      </TitledCard>
      <OrderFootage v-if="can('inspect') && isBooking(order) && order.entered_at" :order="order" :card="TitledCard" />
      <TitledCard :title="journalWords.title"><OrderJournal :entries="journal" :order="order" /></TitledCard>
      <TitledCard v-if="messages" :title="cabinetWords.title"
        ><LoanMessages :messages="messages" :zone="order.shop.timezone"
      /></TitledCard>
    </LoadState>
  </PageFrame>
</template>
