<script setup lang="ts">
import { computed } from 'vue';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { collectsScrap, lendsBooks, letsSpaces } from '../offerings';
import DetailLine from '../ui/DetailLine.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import { VanButton } from '../ui/vant';
import FreedSlots from '../waits/FreedSlots.vue';
import BalanceCard from '../wallet/BalanceCard.vue';
import { inWeChat } from '../wechat/scene';
import BannedNotice from './BannedNotice.vue';
import { member, memberError, reloadMember } from './member';
import SignInPrompt from './SignInPrompt.vue';

const t = defineMessages(
  {
    title: '我的',
    wallet: '充值与明细',
    earnings: '钱包与提现',
    coupons: '优惠券',
    cards: '时长卡',
    waits: '我的候补',
    loans: '我的借阅',
    credit: '信用分',
    shared: '我共享的书',
    data: '个人信息',
    signOut: '退出登录',
    unjoin: '解除微信绑定并退出',
  },
  {
    title: 'Your account',
    wallet: 'Top-ups and statement',
    earnings: 'Wallet and earnings',
    coupons: 'Coupons',
    cards: 'Hour cards',
    waits: 'Waiting list',
    loans: 'Your loans',
    credit: 'Credit',
    shared: 'Books you share',
    data: 'Your data',
    signOut: 'Sign out',
    unjoin: 'Unlink WeChat and sign out',
  },
);

void reloadMember();
const maskedPhone = computed(() => member.value?.phone.replace(/^\+86/, '').replace(/\d{4}(\d{4})$/, ' **** $1'));

// The token leaves this phone even if the server cannot be told.
const signOut = useAction(() => api.POST('/auth/sign-out').finally(() => (token.value = null)));
// Otherwise WeChat would sign the guest in to the same number again.
const unjoin = useAction(() => unwrap(api.DELETE('/me/wechat')).then(signOut.run));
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
      <div v-if="lendsBooks" class="menu">
        <LinkRow icon="book" :label="t.loans" to="/loans" />
        <LinkRow icon="star" :label="t.credit" to="/credit"
          ><span class="figure">{{ member.credit }}</span></LinkRow
        >
        <LinkRow icon="share" :label="t.shared" to="/shared" />
      </div>
      <div class="menu">
        <LinkRow icon="wallet" :label="collectsScrap ? t.earnings : t.wallet" to="/wallet" />
        <template v-if="letsSpaces">
          <LinkRow icon="coupon" :label="t.coupons" to="/coupons" />
          <LinkRow icon="card" :label="t.cards" to="/cards" />
          <LinkRow icon="bell" :label="t.waits" to="/waits" />
        </template>
        <LinkRow icon="shield" :label="t.data" to="/me/data" />
      </div>
      <VanButton :loading="signOut.busy.value" @click="signOut.run">{{ t.signOut }}</VanButton>
      <ErrorNotice :error="unjoin.error.value" />
      <button v-if="inWeChat" class="muted" :disabled="unjoin.busy.value" @click="unjoin.run">{{ t.unjoin }}</button>
    </template>
  </PageFrame>
</template>
