<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import AccountFrame from '../account/AccountFrame.vue';
import { reloadMember } from '../account/member';
import { useUsualShop } from '../shops/useUsualShop';
import LoadState from '../ui/LoadState.vue';
import BalanceCard from './BalanceCard.vue';
import EarningsCard from './EarningsCard.vue';
import TopupForm from './TopupForm.vue';
import WalletStatement from './WalletStatement.vue';

const t = defineMessages({ title: '我的钱包' }, { title: 'Your wallet' });

void reloadMember();
const { shops, shop, zone, error, reload } = useUsualShop();
</script>

<template>
  <AccountFrame :title="t.title">
    <BalanceCard />
    <LoadState v-if="!shops" :error="error" @retry="reload" />
    <template v-else>
      <EarningsCard :zone="zone" />
      <TopupForm v-if="shop" :shops="shops" :shop="shop" />
      <WalletStatement :zone="zone" />
    </template>
  </AccountFrame>
</template>
