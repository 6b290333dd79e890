<script setup lang="ts">
import { computed, watch } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isLoan, isPickup, isPurchase, isTopup } from '../../shared/orders';
import { forgetCode } from '../door/keptCodes';
import OfflineCode from '../door/OfflineCode.vue';
import LoanPanel from '../loans/LoanPanel.vue';
import PurchasePanel from '../purchases/PurchasePanel.vue';
import VisitPurchases from '../purchases/VisitPurchases.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { lazyPart } from '../ui/lazyPart';
import LoadState from '../ui/LoadState.vue';
import VisitPanel from '../visit/VisitPanel.vue';
import HoldPanel from './HoldPanel.vue';
import MoneyBack from './MoneyBack.vue';
import OrderBill from './OrderBill.vue';
import OrderFacts from './OrderFacts.vue';
import OutcomePanel from './OutcomePanel.vue';
import PrepaidPanel from './PrepaidPanel.vue';
import RequestStatus from './RequestStatus.vue';
import ReviewPanel from './ReviewPanel.vue';
import { hasVisit, isOpen } from './status';
import { useLiveOrder } from './useLiveOrder';

const PickupPanel = lazyPart(() => import('../pickups/PickupPanel.vue'));

const { id } = defineProps<{ id: string }>();

const t = defineMessages({ bill: '费用明细', receipt: '账单' }, { bill: 'Bill', receipt: 'Receipt' });

const { data: order, error, reload } = useLiveOrder(id);
watch(order, (loaded) => loaded && !hasVisit(loaded) && forgetCode(id));

const request = computed(
  () => order.value && (isTopup(order.value) ? order.value.withdrawal : order.value.refund_request),
);
</script>

<template>
  <template v-if="!order">
    <OfflineCode :visit="id" :error="error" />
    <LoadState :error="error" @retry="reload" />
  </template>
  <template v-else>
    <ErrorNotice :error="error" />
    <RequestStatus v-if="request" :request="request" />
    <VisitPanel v-if="isBooking(order) && hasVisit(order)" :order="order" :refresh="reload" />
    <template v-else>
      <LoanPanel v-if="isLoan(order)" :order="order" :refresh="reload" />
      <ReviewPanel v-else-if="order.state === 'pending_review'" :until="order.expires_at" />
      <HoldPanel v-else-if="order.state === 'pending_payment'" :order="order" :refresh="reload" />
      <OutcomePanel v-else-if="isBooking(order)" :order="order" :refresh="reload" />
      <PurchasePanel v-else-if="isPurchase(order)" :order="order" :refresh="reload" />
      <PickupPanel v-else-if="isPickup(order)" :order="order" :refresh="reload" />
      <PrepaidPanel v-else :order="order" />
      <section v-if="order.lines.length > 0 || order.paid > 0" class="card stack">
        <h2>{{ isOpen(order) ? t.bill : t.receipt }}</h2>
        <OrderBill :order="order" />
      </section>
      <VisitPurchases v-if="isBooking(order) && order.paid_at" :visit="order" />
    </template>
    <OrderFacts :order="order" />
    <MoneyBack :order="order" :refresh="reload" />
  </template>
</template>
