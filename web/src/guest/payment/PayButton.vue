<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { isTopup } from '../../shared/orders';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { member, reloadMember } from '../account/member';
import { byId } from '../byId';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import { loadProviders } from './loadProviders';

/** `afterPaying` is awaited, so that the button stays busy until the screen shows the payment. */
const { order, afterPaying } = defineProps<{ order: Schemas['Order']; afterPaying: () => unknown }>();

const t = defineMessages(
  {
    pay: (amount: string) => `支付 ${amount}`,
    fromWallet: (amount: string) => `余额支付 ${amount}`,
    otherwise: '用其他方式支付',
    balance: (amount: string) => `余额 ${amount}`,
    tooLittle: (amount: string) => `余额 ${amount}，不够支付本单`,
    notHonoured: '这家门店不支持余额支付',
    sandbox: '测试环境，不会真实扣款',
    noProvider: '门店尚未开通在线支付，暂时无法付款。',
  },
  {
    pay: (amount) => `Pay ${amount}`,
    fromWallet: (amount) => `Pay ${amount} from your wallet`,
    otherwise: 'Pay another way',
    balance: (amount) => `You have ${amount}`,
    tooLittle: (amount) => `The ${amount} in your wallet does not cover this`,
    notHonoured: 'This shop does not take payment from your wallet',
    sandbox: 'Test mode: no real money is taken',
    noProvider: 'This shop has not set up online payment yet, so you cannot pay here.',
  },
);

// The balance decides which button comes first, so nothing can be tapped until it is known.
const {
  data: providers,
  error,
  reload,
} = useLoad(async () => (await Promise.all([loadProviders(order.shop_id), reloadMember()]))[0]);
const balance = computed(() => (isTopup(order) ? 0 : (member.value?.balance ?? 0)));
const honoured = computed(() => providers.value?.includes('wallet'));
/** The sandbox's is the only outside checkout that this app can complete. */
const hasCheckout = computed(() => providers.value?.includes('sandbox'));

const paying = ref<string>();
const pay = useAction(async (provider: string) => {
  paying.value = provider;
  try {
    const payment = await unwrap(api.POST('/orders/{id}/payments', { ...byId(order.id), body: { provider } }));
    if (payment.checkout.type === 'sandbox') {
      await unwrap(api.POST('/sandbox/payments/{id}/succeed', { ...byId(payment.id), body: {} }));
    }
    await afterPaying();
  } finally {
    paying.value = undefined;
    // The balance may have been spent on another phone.
    void reloadMember();
  }
});
/** A wallet's new balance can arrive before the paid order does, and must not swap the buttons meanwhile. */
const walletFirst = computed(() => paying.value === 'wallet' || (honoured.value && balance.value >= order.due));
</script>

<template>
  <LoadNotice v-if="!providers" :error="error" @retry="reload" />
  <template v-else>
    <ErrorNotice :error="pay.error.value" />
    <template v-if="walletFirst">
      <VanButton type="primary" :loading="paying === 'wallet'" @click="pay.run('wallet')">
        {{ t.fromWallet(formatPrice(order.due)) }}
      </VanButton>
      <p class="muted centred">{{ t.balance(formatPrice(balance)) }}</p>
      <VanButton v-if="hasCheckout" :loading="paying === 'sandbox'" @click="pay.run('sandbox')">{{
        t.otherwise
      }}</VanButton>
    </template>
    <template v-else-if="hasCheckout">
      <VanButton type="primary" :loading="pay.busy.value" @click="pay.run('sandbox')">
        {{ t.pay(formatPrice(order.due)) }}
      </VanButton>
      <p v-if="balance > 0" class="muted centred">{{ honoured ? t.tooLittle(formatPrice(balance)) : t.notHonoured }}</p>
      <p class="muted centred">{{ t.sandbox }}</p>
    </template>
    <NoticeBox v-else tone="warning">
      <p>{{ t.noProvider }}</p>
      <CallLink />
    </NoticeBox>
  </template>
</template>
