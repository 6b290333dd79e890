<script setup lang="ts">
import { computed, ref } from 'vue';
import { allPages, api, token, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeBenefit, describeLimits } from '../../shared/offerWording';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import AccountFrame from '../account/AccountFrame.vue';
import { useUsualShop } from '../shops/useUsualShop';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import StateMessage from '../ui/StateMessage.vue';
import { toast } from '../ui/toast';
import { VanButton, VanField } from '../ui/vant';
import { describeExpiry, isExpired } from './expiry';
import TicketCard from './TicketCard.vue';

const t = defineMessages(
  {
    title: '优惠券',
    code: '兑换码',
    placeholder: '输入兑换码',
    claim: '兑换',
    claimed: (name: string) => `已领取「${name}」`,
    howToUse: '预订时会自动为您选用最划算的一张。',
    pickPackage: '预订时选择对应的套餐即可使用',
    used: '已使用',
    empty: '还没有优惠券',
    emptyHint: '有门店发的兑换码？在上面输入即可领取。',
  },
  {
    title: 'Coupons',
    code: 'Code',
    placeholder: 'Enter a code',
    claim: 'Claim',
    claimed: (name) => `“${name}” is yours`,
    howToUse: 'When you book, we pick the one that saves you most.',
    pickPackage: 'Pick its package when you book',
    used: 'Used',
    empty: 'No coupons yet',
    emptyHint: 'If a shop gave you a code, enter it above.',
  },
);

const { shops, zone } = useUsualShop();
const { data, error, reload } = useLoad(
  async () => (token.value ? allPages((query) => api.GET('/coupons', { params: { query } })) : undefined),
  [token],
);

const isSpent = (coupon: Schemas['Coupon']) => coupon.state === 'used' || isExpired(coupon);
const coupons = computed(() => data.value?.slice().sort((a, b) => Number(isSpent(a)) - Number(isSpent(b))));

const code = ref('');
const claim = useAction(async () => {
  const coupon = await unwrap(api.POST('/coupons', { body: { code: code.value.trim() } }));
  code.value = '';
  toast(t.claimed(coupon.name));
  await reload();
});
</script>

<template>
  <AccountFrame :title="t.title">
    <form class="card stack" @submit.prevent="claim.run">
      <div class="row">
        <VanField
          v-model="code"
          class="grow"
          :label="t.code"
          :placeholder="t.placeholder"
          label-width="auto"
          autocomplete="off"
          maxlength="200"
          center
        />
        <VanButton type="primary" native-type="submit" :disabled="!code.trim()" :loading="claim.busy.value">
          {{ t.claim }}
        </VanButton>
      </div>
      <ErrorNotice :error="claim.error.value" />
    </form>
    <LoadState v-if="!coupons" :error="error" @retry="reload" />
    <StateMessage v-else-if="coupons.length === 0" icon="coupon" :title="t.empty" :text="t.emptyHint" />
    <template v-else>
      <p class="muted">{{ t.howToUse }}</p>
      <TicketCard
        v-for="coupon in coupons"
        :key="coupon.id"
        :value="describeBenefit(coupon.benefit).value"
        :caption="describeBenefit(coupon.benefit).condition"
        :name="coupon.name"
        :terms="[
          describeLimits(coupon.limits, shops ?? []),
          coupon.benefit.type === 'package' && !isSpent(coupon) ? t.pickPackage : undefined,
          coupon.state === 'used' ? t.used : describeExpiry(coupon, zone),
        ]"
        :spent="isSpent(coupon)"
      />
    </template>
  </AccountFrame>
</template>
