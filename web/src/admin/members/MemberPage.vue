<script setup lang="ts">
import ActionButtons from '../../staff/console/ActionButtons.vue';
import { memberActions } from '../../staff/members/memberActions';
import MemberFacts from '../../staff/members/MemberFacts.vue';
import { t } from '../../staff/members/memberWording';
import { useMember } from '../../staff/members/useMember';
import { useOrders } from '../../staff/orders/useOrders';
import { lends } from '../lines';
import OrderTable from '../orders/OrderTable.vue';
import { formatPhone } from '../orders/orderWording';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import CreditHistory from './CreditHistory.vue';
import MemberHoldings from './MemberHoldings.vue';
import WalletStatement from './WalletStatement.vue';

const props = defineProps<{ id: string }>();
const record = useMember(props.id);
const orders = useOrders(() => ({ member_id: props.id }));
</script>

<template>
  <LoadState v-slot="{ data: member }" :load="record">
    <PageHeader :title="member.name ?? formatPhone(member.phone)" :parent="{ to: '/members', label: words.members }">
      <template #status><StatusTag v-if="member.banned" :label="t.banned" tone="bad" /></template>
      <ActionButtons size="medium" :actions="memberActions(member)" />
    </PageHeader>
    <div class="with-aside">
      <div class="stack">
        <PanelCard :title="words.orders" flush>
          <PagedList :pages="orders">
            <template #default="{ items }"><OrderTable :orders="items" of-one-member /></template>
            <template #empty><EmptyState icon="receipt" :title="t.noOrders" /></template>
          </PagedList>
        </PanelCard>
        <CreditHistory v-if="lends()" :member-id="id" />
        <WalletStatement :member-id="id" />
      </div>
      <div class="stack">
        <PanelCard><MemberFacts :member="member" /></PanelCard>
        <MemberHoldings :member-id="id" />
      </div>
    </div>
  </LoadState>
</template>
