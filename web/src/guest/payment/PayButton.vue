<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { isTopup } from '../../shared/orders';
import { useLoad } from '../../shared/useLoad';
import { providerName } from '../../shared/vocabulary';
import { member, reloadMember } from '../account/member';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import { inWeChat } from '../wechat/scene';
import { loadProviders } from './loadProviders';
import { paymentWords } from './paymentWording';
import QrSheet from './QrSheet.vue';
import { usePayment } from './usePayment';

type Provider = Schemas['PaymentProvider'];

/** `afterPaying` is awaited, so that the button stays busy until the screen shows the payment. */
const { order, afterPaying } = defineProps<{ order: Schemas['Order']; afterPaying: () => unknown }>();

const t = defineMessages(
  {
    pay: (amount: string) => `支付 ${amount}`,
    payWith: (amount: string, provider: string) => `${provider} ${amount}`,
    byCard: (amount: string) => `银行卡支付 ${amount}`,
    card: '银行卡',
    fromWallet: (amount: string) => `余额支付 ${amount}`,
    otherwise: '用其他方式支付',
    frozenBy: (provider: string) => `${provider}（先冻结，后扣款）`,
    balance: (amount: string) => `余额 ${amount}`,
    tooLittle: (amount: string) => `余额 ${amount}，不够支付本单`,
    notHonoured: '这家门店不支持余额支付',
    sandbox: '测试环境，不会真实扣款',
    noProvider: '门店尚未开通在线支付，暂时无法付款。',
    tryBrowser: '也可以在手机浏览器里打开本页试试。',
  },
  {
    pay: (amount) => `Pay ${amount}`,
    payWith: (amount, provider) => `Pay ${amount} with ${provider}`,
    byCard: (amount) => `Pay ${amount} by card`,
    card: 'Bank card',
    fromWallet: (amount) => `Pay ${amount} from your wallet`,
    otherwise: 'Pay another way',
    frozenBy: (provider) => `${provider} (frozen, not charged)`,
    balance: (amount) => `You have ${amount}`,
    tooLittle: (amount) => `The ${amount} in your wallet does not cover this`,
    notHonoured: 'This shop does not take payment from your wallet',
    sandbox: 'Test mode: no real money is taken',
    noProvider: 'This shop has not set up online payment yet, so you cannot pay here.',
    tryBrowser: 'It may work if you open this page in your phone’s browser.',
  },
);

const { pay, paying, awaited, check, qrPayment, closeCode } = usePayment(
  () => order,
  () => afterPaying(),
);

// The balance decides which button comes first, so nothing can be tapped until it is known.
const {
  data: providers,
  error,
  reload,
} = useLoad(async () => (await Promise.all([loadProviders(order.shop_id), reloadMember()]))[0]);
const balance = computed(() => (isTopup(order) ? 0 : (member.value?.balance ?? 0)));
const wallet = computed(() => providers.value?.find(({ name }) => name === 'wallet'));
const outside = computed(() => providers.value?.filter((provider) => provider !== wallet.value) ?? []);

/** A wallet's new balance can arrive before the paid order does, and must not swap the buttons meanwhile. */
const walletFirst = computed(() => paying.value === 'wallet' || (wallet.value && balance.value >= order.due));
const main = computed(() => (walletFirst.value ? wallet.value : outside.value[0]));
const others = computed(() => outside.value.filter((provider) => provider !== main.value));

const freezes = (provider: Provider) => provider.freezes && order.deposit > 0 && order.state === 'pending_payment';

function mainLabel({ name }: Provider): string {
  const amount = formatPrice(order.due);
  if (name === 'wallet') return t.fromWallet(amount);
  if (name === 'stripe') return t.byCard(amount);
  return name === 'sandbox' ? t.pay(amount) : t.payWith(amount, providerName(name));
}

function otherLabel(provider: Provider): string {
  if (provider.name === 'sandbox' && outside.value.length === 1) return t.otherwise;
  const name = provider.name === 'stripe' ? t.card : providerName(provider.name);
  return freezes(provider) ? t.frozenBy(name) : name;
}

/** Under a QR code, "not yet" is only worth saying to a guest who asked. */
const asked = ref(false);
watch(qrPayment, () => (asked.value = false));
const askNow = () => check.run().then(() => (asked.value = true));
</script>

<template>
  <LoadNotice v-if="!providers" :error="error" @retry="reload" />
  <template v-else-if="main">
    <ErrorNotice :error="pay.error.value ?? (qrPayment ? undefined : check.error.value)" />
    <NoticeBox v-if="awaited && !qrPayment && !paying" tone="warning" icon="clock">
      {{ paymentWords.notYet }}
      <template #action>
        <button class="link" :disabled="check.busy.value" @click="check.run">{{ paymentWords.check }}</button>
      </template>
    </NoticeBox>
    <VanButton type="primary" :loading="paying === main.name" @click="pay.run(main.name)">
      {{ mainLabel(main) }}
    </VanButton>
    <p v-if="freezes(main)" class="muted centred">{{ paymentWords.freezes(formatPrice(order.due)) }}</p>
    <p v-if="walletFirst" class="muted centred">{{ t.balance(formatPrice(balance)) }}</p>
    <p v-else-if="balance > 0" class="muted centred">
      {{ wallet ? t.tooLittle(formatPrice(balance)) : t.notHonoured }}
    </p>
    <p v-if="main.name === 'sandbox'" class="muted centred">{{ t.sandbox }}</p>
    <VanButton v-for="other in others" :key="other.name" :loading="paying === other.name" @click="pay.run(other.name)">
      {{ otherLabel(other) }}
    </VanButton>
  </template>
  <NoticeBox v-else tone="warning">
    <p>{{ t.noProvider }}</p>
    <p v-if="inWeChat">{{ t.tryBrowser }}</p>
    <CallLink />
  </NoticeBox>
  <QrSheet v-if="qrPayment" :payment="qrPayment" @close="closeCode">
    <ErrorNotice :error="check.error.value" />
    <NoticeBox v-if="asked && awaited && !check.error.value" tone="warning" icon="clock">
      {{ paymentWords.notYet }}
    </NoticeBox>
    <VanButton :loading="check.busy.value" @click="askNow">{{ paymentWords.check }}</VanButton>
  </QrSheet>
</template>
