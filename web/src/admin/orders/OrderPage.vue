<script setup lang="ts">
import { isBooking, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { orderKindName } from '../../shared/vocabulary';
import ActionButtons from '../../staff/console/ActionButtons.vue';
import ItemRow from '../../staff/console/ItemRow.vue';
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
import type { StaffOrder } from '../../staff/records';
import { requestsOf } from '../../staff/requests/requestItems';
import OrderFootage from '../../staff/safeguards/OrderFootage.vue';
import { t as handover } from '../../staff/sales/handoverWording';
import PurchaseItems from '../../staff/sales/PurchaseItems.vue';
import VisitPurchases from '../../staff/sales/VisitPurchases.vue';
import { formatEnergy, hasReadings, t as energy } from '../../staff/spaces/energy';
import ReadingsChart from '../charts/ReadingsChart.vue';
import { can } from '../session';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import { t } from './orderWording';

const props = defineProps<{ id: string }>();
const record = useOrder(props.id);

function parentOf(order: StaffOrder) {
  if (isLoan(order)) return { to: '/loans', label: words.loans };
  return isPickup(order) ? { to: '/pickups', label: words.pickups } : { to: '/orders', label: words.orders };
}
</script>

<template>
  <LoadState v-slot="{ data: { order, journal, messages, purchases, offers, readings } }" :load="record">
    <PageHeader :title="t.title(order.number)" :parent="parentOf(order)">
      <template #status><StatusTag v-bind="statusOf(order)" /></template>
      <ActionButtons size="medium" :actions="orderActions(order)" />
    </PageHeader>
    <PanelCard v-for="request in requestsOf(order)" :key="request.id" flush><ItemRow :item="request" /></PanelCard>
    <div class="with-aside">
      <div class="stack">
        <PanelCard :title="orderKindName(order.kind)">
          <OrderFacts :order="order" />
          <PickupPlace v-if="isPickup(order)" :pickup="order" />
        </PanelCard>
        <PanelCard v-if="readings && hasReadings(readings)" :title="energy.energy">
          <template v-if="readings.watt_hours != null" #action
            ><span class="strong figure">{{ formatEnergy(readings.watt_hours) }}</span></template
          >
          <ReadingsChart :readings="readings" :zone="order.shop.timezone" :height="220" />
        </PanelCard>
        <PanelCard v-if="isPurchase(order)" :title="handover.items"><PurchaseItems :purchase="order" /></PanelCard>
        <PanelCard v-if="purchases.length > 0" :title="handover.boughtDuring">
          <VisitPurchases :purchases="purchases" />
        </PanelCard>
        <OrderFootage v-if="can('inspect') && isBooking(order) && order.entered_at" :order="order" :card="PanelCard" />
        <div :class="{ 'side-by-side': messages }">
          <PanelCard :title="journalWords.title" :hint="journalWords.hint">
            <OrderJournal :entries="journal" :order="order" />
          </PanelCard>
          <PanelCard v-if="messages" :title="cabinetWords.title" :hint="cabinetWords.hint"
            ><LoanMessages :messages="messages" :zone="order.shop.timezone"
          /></PanelCard>
        </div>
      </div>
      <div class="stack">
        <PanelCard v-if="isPickup(order) && order.items.length > 0" :title="pickups.slip"
          ><WeighingSlip :pickup="order"
        /></PanelCard>
        <PanelCard v-if="offers" :title="pickups.offers"><PickupOffers :offers="offers" /></PanelCard>
        <PanelCard v-if="hasBill(order)" :title="t.bill"><OrderBill :order="order" /></PanelCard>
        <PanelCard v-if="hasBill(order)" :title="t.money">
          <OrderMoney v-slot="{ actions }" :order="order"><ActionButtons :actions="actions" /></OrderMoney>
        </PanelCard>
      </div>
    </div>
  </LoadState>
</template>

<style scoped>
.side-by-side {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
  gap: 16px;
}
</style>
