<!-- Whatever else the member can do about a loan just now, a tile each. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import SheetButton from '../ui/SheetButton.vue';
import ToolRow from '../ui/ToolRow.vue';
import ContestForm from './ContestForm.vue';
import DisputeForm from './DisputeForm.vue';
import LossForm from './LossForm.vue';
import RenewForm from './RenewForm.vue';

const props = defineProps<OrderProps<Loan>>();

const t = defineMessages(
  {
    renew: { label: '续借' },
    contest: { label: '取书有问题', title: '取书时遇到了什么问题？' },
    loss: { label: '遗失或损坏', title: '书遗失或损坏了？' },
    dispute: { label: '申诉', title: '向门店申诉' },
  },
  {
    renew: { label: 'Renew' },
    contest: { label: 'Problem at pickup', title: 'What was wrong?' },
    loss: { label: 'Lost or damaged', title: 'Lost or damaged the book?' },
    dispute: { label: 'Dispute', title: 'Dispute this loan' },
  },
);

const isOut = computed(() => ['borrowed', 'overdue'].includes(props.order.loan_state));
/** A door that never opened showed nothing to complain of. */
const canContest = computed(() => props.order.can_contest && (isOut.value || props.order.unlock === 'opened'));

async function showResult(): Promise<void> {
  await props.refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <ToolRow>
    <SheetButton v-if="order.loan_state === 'borrowed'" v-slot="{ close }" icon="repeat" v-bind="t.renew">
      <RenewForm :order="order" :refresh="showResult" @done="close" />
    </SheetButton>
    <SheetButton v-if="canContest" v-slot="{ close }" icon="alert" v-bind="t.contest">
      <ContestForm :order="order" :refresh="showResult" @done="close" />
    </SheetButton>
    <SheetButton v-if="isOut" v-slot="{ close }" icon="blocked" v-bind="t.loss">
      <LossForm :order="order" :refresh="showResult" @done="close" />
    </SheetButton>
    <SheetButton v-if="order.can_dispute" v-slot="{ close }" icon="shield" v-bind="t.dispute">
      <DisputeForm :order="order" :refresh="showResult" @done="close" />
    </SheetButton>
  </ToolRow>
</template>
