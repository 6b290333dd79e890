<script setup lang="ts">
import { ref } from 'vue';
import { lends } from '../../admin/lines';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import { t as credit } from '../../staff/lending/credit';
import { memberActions } from '../../staff/members/memberActions';
import MemberFacts from '../../staff/members/MemberFacts.vue';
import MemberHolding from '../../staff/members/MemberHolding.vue';
import { t } from '../../staff/members/memberWording';
import { useHoldings, useMember } from '../../staff/members/useMember';
import { useOrders } from '../../staff/orders/useOrders';
import OrderList from '../orders/OrderList.vue';
import ActionButtons from '../ui/ActionButtons.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import ViewChoice from '../ui/ViewChoice.vue';
import CreditHistory from './CreditHistory.vue';
import WalletStatement from './WalletStatement.vue';

const props = defineProps<{ id: string }>();
const record = useMember(props.id);
const orders = useOrders(() => ({ member_id: props.id }));
const holdings = useHoldings(props.id);
const view = ref<'orders' | 'statement' | 'coupons' | 'cards' | 'credit'>('orders');
</script>

<template>
  <PageFrame :title="record.data.value?.name ?? t.member" parent="/members">
    <template #status><StatusTag v-if="record.data.value?.banned" :label="t.banned" tone="bad" /></template>
    <LoadState v-slot="{ data: member }" :load="record">
      <section class="card stack"><MemberFacts :member="member" /></section>
      <ActionButtons :actions="memberActions(member)" />
      <ViewChoice
        v-model="view"
        :views="{
          orders: words.orders,
          statement: t.statement,
          coupons: t.coupons,
          cards: t.cards,
          ...(lends() && { credit: credit.credit }),
        }"
      />
      <OrderList v-if="view === 'orders'" :orders="orders" :empty="{ icon: 'receipt', title: t.noOrders }" />
      <WalletStatement v-else-if="view === 'statement'" :member-id="id" />
      <CreditHistory v-else-if="view === 'credit'" :member-id="id" />
      <LoadState v-else v-slot="{ data }" :load="holdings">
        <div class="card lines">
          <p v-if="data[view].length === 0" class="muted">{{ words.none }}</p>
          <MemberHolding v-for="holding in data[view]" :key="holding.id" :holding="holding" />
        </div>
      </LoadState>
    </LoadState>
  </PageFrame>
</template>
