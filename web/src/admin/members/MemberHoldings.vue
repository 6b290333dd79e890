<!-- A member's coupons and hour cards. -->
<script setup lang="ts">
import MemberHolding from '../../staff/members/MemberHolding.vue';
import { t } from '../../staff/members/memberWording';
import { useHoldings } from '../../staff/members/useMember';
import LoadState from '../ui/LoadState.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';

const props = defineProps<{ memberId: string }>();
const holdings = useHoldings(props.memberId);
</script>

<template>
  <LoadState v-slot="{ data }" :load="holdings">
    <PanelCard v-for="(list, kind) in data" :key="kind" :title="t[kind]">
      <p v-if="list.length === 0" class="muted">{{ words.none }}</p>
      <MemberHolding v-for="holding in list" :key="holding.id" :holding="holding" />
    </PanelCard>
  </LoadState>
</template>
