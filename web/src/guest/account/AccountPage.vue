<script setup lang="ts">
import { computed } from 'vue';
import { api, token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import DetailLine from '../ui/DetailLine.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import { VanButton } from '../ui/vant';
import FreedSlots from '../waits/FreedSlots.vue';
import BalanceCard from '../wallet/BalanceCard.vue';
import BannedNotice from './BannedNotice.vue';
import { member, memberError, reloadMember } from './member';
import SignInPrompt from './SignInPrompt.vue';

const t = defineMessages(
  { title: '我的', wallet: '充值与明细', coupons: '优惠券', cards: '时长卡', waits: '我的候补', signOut: '退出登录' },
  {
    title: 'Your account',
    wallet: 'Top-ups and statement',
    coupons: 'Coupons',
    cards: 'Hour cards',
    waits: 'Waiting list',
    signOut: 'Sign out',
  },
);

void reloadMember();
const maskedPhone = computed(() => member.value?.phone.replace(/^\+86/, '').replace(/\d{4}(\d{4})$/, ' **** $1'));

// The token leaves this phone even if the server cannot be told.
const signOut = useAction(() => api.POST('/auth/sign-out').finally(() => (token.value = null)));
</script>

<template>
  <PageFrame :title="t.title">
    <div class="page-heading">
      <h1>{{ t.title }}</h1>
      <DetailLine v-if="member" icon="person">{{ maskedPhone }}</DetailLine>
    </div>
    <SignInPrompt v-if="!token" subject="account" />
    <LoadState v-else-if="!member" :error="memberError" @retry="reloadMember" />
    <template v-else>
      <BannedNotice />
      <FreedSlots />
      <BalanceCard />
      <div class="menu">
        <LinkRow icon="wallet" :label="t.wallet" to="/wallet" />
        <LinkRow icon="coupon" :label="t.coupons" to="/coupons" />
        <LinkRow icon="card" :label="t.cards" to="/cards" />
        <LinkRow icon="bell" :label="t.waits" to="/waits" />
      </div>
      <VanButton :loading="signOut.busy.value" @click="signOut.run">{{ t.signOut }}</VanButton>
    </template>
  </PageFrame>
</template>

<style scoped>
.menu {
  border-radius: var(--radius);
  background: var(--card);
}
</style>
