<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import VisitPanel from '../visit/VisitPanel.vue';
import CancelButton from './CancelButton.vue';
import HoldPanel from './HoldPanel.vue';
import OrderBill from './OrderBill.vue';
import OrderFacts from './OrderFacts.vue';
import OutcomePanel from './OutcomePanel.vue';
import { hasVisit, isOpen } from './status';
import { useLiveOrder } from './useLiveOrder';

const { id } = defineProps<{ id: string }>();

const t = defineMessages({ bill: '费用明细', receipt: '账单' }, { bill: 'Bill', receipt: 'Receipt' });

const { data: order, error, reload } = useLiveOrder(id);
</script>

<template>
  <LoadState v-if="!order" :error="error" @retry="reload" />
  <template v-else>
    <ErrorNotice :error="error" />
    <HoldPanel v-if="order.state === 'pending_payment'" :order="order" :refresh="reload" />
    <VisitPanel v-else-if="hasVisit(order)" :order="order" :refresh="reload" />
    <OutcomePanel v-else :order="order" :refresh="reload" />
    <section v-if="order.lines.length > 0 || order.paid > 0" class="card stack">
      <h2>{{ isOpen(order) ? t.bill : t.receipt }}</h2>
      <OrderBill :order="order" />
    </section>
    <OrderFacts :order="order" />
    <CancelButton v-if="order.cancellation_fee != null && !order.locked_out" :order="order" :refresh="reload" />
  </template>
</template>
