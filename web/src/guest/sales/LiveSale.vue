<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { requireSignIn } from '../account/signIn';
import { MOST_QUANTITY } from '../goods/useBasket';
import DebtSheet from '../payment/DebtSheet.vue';
import PurchaseLinks from '../purchases/PurchaseLinks.vue';
import { usePurchases } from '../purchases/usePurchases';
import BottomBar from '../ui/BottomBar.vue';
import DetailLine from '../ui/DetailLine.vue';
import LinkRow from '../ui/LinkRow.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import StepControl from '../ui/StepControl.vue';
import { VanButton } from '../ui/vant';
import QueuePlace from './QueuePlace.vue';
import SaleClock from './SaleClock.vue';
import SaleRefusal from './SaleRefusal.vue';
import { stateOf, type Sale } from './saleState';
import SaleSummary from './SaleSummary.vue';
import { useBuying } from './useBuying';

const { sale, refresh } = defineProps<{ sale: Sale; refresh: () => Promise<void> }>();

const t = defineMessages(
  {
    quantity: '数量',
    yours: '您的订单',
    retrying: '抢购的人太多了，正在为您重试…',
    ways: {
      shelf: '付款后，到店从货架上自取。',
      door: '付款后，到店用手机开柜自取。',
      staff: '付款后，到店向店员出示取货码领取。',
      account: '付款后直接存入您的账户。',
    },
    hold: '抢到后请尽快付款，超时未付会放给其他人。',
    buy: (amount: string) => `立即抢购 ${amount}`,
    signIn: '先登录，开抢快人一步',
    pay: '去支付',
    closed: { upcoming: '等待开抢', queued: '排队中…', limit: '已达限购数量', gone: '已抢光', over: '已结束' },
  },
  {
    quantity: 'Quantity',
    yours: 'Your orders',
    retrying: 'A lot of people are buying. We are trying again for you…',
    ways: {
      shelf: 'Once you have paid, take it from the shelf in the shop.',
      door: 'Once you have paid, open its cupboard in the shop with your phone.',
      staff: 'Once you have paid, show your code to staff in the shop.',
      account: 'It goes into your account as soon as you pay.',
    },
    hold: 'If you get one, pay soon, or it goes back on sale.',
    buy: (amount) => `Buy now for ${amount}`,
    signIn: 'Sign in now to be ready',
    pay: 'Pay for your order',
    closed: {
      upcoming: 'Wait for the start',
      queued: 'Waiting for your turn…',
      limit: 'You have reached the limit',
      gone: 'None left',
      over: 'Sale over',
    },
  },
);

const { data: purchases, reload: reloadPurchases } = usePurchases({ sale_id: sale.id });
const unpaid = computed(() => purchases.value?.find(({ state }) => state === 'pending_payment'));
const allowance = computed(() => {
  const taken = (purchases.value ?? []).flatMap(({ items }) => items).filter(({ state }) => state !== 'released');
  return taken.reduce((left, item) => left - item.quantity, sale.per_member);
});

const wanted = ref(1);
const most = computed(() => Math.max(1, Math.min(allowance.value, sale.remaining, MOST_QUANTITY)));
const quantity = computed({ get: () => Math.min(wanted.value, most.value), set: (count) => (wanted.value = count) });

const { run, busy, error, debtOrderId, retrying, ticket, refusal, forgetRefusal } = useBuying(
  sale.id,
  () => quantity.value,
  // A rush's many losers should cost the server as little as they can, and their orders have not changed.
  (code) => Promise.all([code !== 'busy' && refresh(), code !== 'busy' && code !== 'sold_out' && reloadPurchases()]),
);

/** Why the guest cannot buy just now. */
const obstacle = computed(() => {
  const state = stateOf(sale);
  if (ticket.value) return 'queued';
  if (state !== 'running') return state === 'upcoming' ? state : 'over';
  if (allowance.value <= 0) return 'limit';
  return sale.remaining === 0 ? 'gone' : undefined;
});

// "Sold out" or "not started" must not linger over a button that works again.
watch(obstacle, (current, before) => !current && before !== 'queued' && forgetRefusal());

// Under a photo, the answer to a tap may be below the fold.
const news = useTemplateRef('news');
watch([refusal, error, retrying, () => ticket.value?.state], () => news.value?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
});
</script>

<template>
  <SaleSummary :sale="sale" />
  <SaleClock :sale="sale" />
  <slot />
  <div v-if="ticket || retrying || refusal || error" ref="news" class="news">
    <QueuePlace v-if="ticket" :position="ticket.position" />
    <NoticeBox v-else-if="retrying" tone="warning" icon="clock">{{ t.retrying }}</NoticeBox>
    <SaleRefusal v-else :code="refusal" :error="error" />
  </div>
  <section v-if="sale.per_member > 1 && (!obstacle || obstacle === 'upcoming')" class="card">
    <StepControl v-model="quantity" :label="t.quantity" :text="String(quantity)" :min="1" :max="most" />
  </section>
  <section v-if="purchases?.length" class="card stack">
    <h2>{{ t.yours }}</h2>
    <PurchaseLinks :purchases="purchases" />
  </section>
  <section v-if="obstacle !== 'over'" class="card terms">
    <DetailLine v-if="sale.price > 0" icon="clock">{{ t.hold }}</DetailLine>
    <DetailLine icon="goods">{{ t.ways[sale.fulfilment] }}</DetailLine>
    <DetailLine v-if="sale.shop.address && !sale.perk" icon="pin">{{ sale.shop.address }}</DetailLine>
  </section>
  <LinkRow icon="shop" :label="sale.shop.name" :to="`/shops/${sale.shop_id}`" />
  <BottomBar :height="76">
    <VanButton v-if="!obstacle || busy" block type="primary" :loading="busy" @click="run">
      {{ t.buy(formatPrice(sale.price * quantity)) }}
    </VanButton>
    <VanButton v-else-if="obstacle === 'upcoming' && !token" block type="primary" @click="requireSignIn">{{
      t.signIn
    }}</VanButton>
    <VanButton v-else-if="unpaid && !ticket" block type="primary" :to="`/orders/${unpaid.id}`">{{ t.pay }}</VanButton>
    <VanButton v-else block type="primary" disabled>{{ t.closed[obstacle] }}</VanButton>
  </BottomBar>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="run" @close="debtOrderId = undefined" />
</template>

<style scoped>
.news {
  scroll-margin: 60px 0 100px;
}

.terms {
  display: grid;
  gap: 6px;
}
</style>
