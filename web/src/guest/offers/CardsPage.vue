<script setup lang="ts">
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { allPages, api, token, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { describeLimits } from '../../shared/offerWording';
import { formatDuration } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import AccountFrame from '../account/AccountFrame.vue';
import { useUsualShop } from '../shops/useUsualShop';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { describeExpiry, isExpired } from './expiry';
import TicketCard from './TicketCard.vue';

const t = defineMessages(
  {
    title: '时长卡',
    mine: '我的时长卡',
    left: (length: string) => `剩 ${length}`,
    total: (length: string) => `共 ${length}`,
    offers: '购买时长卡',
    howToUse: '先买好时长，预订时直接抵扣。',
    valid: (days: number) => `购买后 ${days} 天内有效`,
    buy: '购买',
    empty: '暂时没有时长卡',
    emptyHint: '门店上架后，可以在这里购买。',
  },
  {
    title: 'Hour cards',
    mine: 'Your cards',
    left: (length) => `${length} left`,
    total: (length) => `of ${length}`,
    offers: 'Buy a card',
    howToUse: 'Buy hours ahead, and spend them when you book.',
    valid: (days) => `Good for ${plural(days, 'day')}`,
    buy: 'Buy',
    empty: 'No hour cards yet',
    emptyHint: 'When a shop sells them, you can buy one here.',
  },
);

const router = useRouter();
const usual = useUsualShop();
const shops = computed(() => usual.shops.value ?? []);

const { data, error, reload } = useLoad(async () => {
  if (!token.value) return undefined;
  const [cards, offers] = await Promise.all([
    allPages((query) => api.GET('/cards', { params: { query } })),
    allPages((query) => api.GET('/card-offers', { params: { query } })),
  ]);
  return { cards, offers: offers.sort((a, b) => a.price - b.price) };
}, [token]);

/** Each offer with the shop that sells it: the guest's usual one, if the card is good there. */
const onSale = computed(() =>
  (data.value?.offers ?? []).flatMap((offer) => {
    const honouring = shops.value.filter(({ id }) => offer.limits.shop_ids?.includes(id) ?? true);
    const seller = honouring.find((shop) => shop === usual.shop.value) ?? honouring[0];
    return seller ? [{ offer, seller }] : [];
  }),
);

const buy = useAction(async (offer: Schemas['CardOffer'], seller: Schemas['Shop']) => {
  const order = await unwrap(api.POST('/card-orders', { body: { shop_id: seller.id, offer_id: offer.id } }));
  await router.push(`/orders/${order.id}`);
});
</script>

<template>
  <AccountFrame :title="t.title">
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <LoadState v-else-if="!usual.shops.value" :error="usual.error.value" @retry="usual.reload" />
    <template v-else>
      <StateMessage v-if="data.cards.length + onSale.length === 0" icon="card" :title="t.empty" :text="t.emptyHint" />
      <h2 v-if="data.cards.length > 0">{{ t.mine }}</h2>
      <TicketCard
        v-for="card in data.cards"
        :key="card.id"
        :value="t.left(formatDuration(card.minutes_left))"
        :caption="t.total(formatDuration(card.minutes))"
        :name="card.name"
        :terms="[describeLimits(card.limits, shops), describeExpiry(card, usual.zone.value)]"
        :spent="card.minutes_left === 0 || isExpired(card)"
      />
      <div v-if="onSale.length > 0">
        <h2>{{ t.offers }}</h2>
        <p class="muted">{{ t.howToUse }}</p>
      </div>
      <ErrorNotice :error="buy.error.value" />
      <TicketCard
        v-for="{ offer, seller } in onSale"
        :key="offer.id"
        :value="formatPrice(offer.price)"
        :caption="formatDuration(offer.minutes)"
        :name="offer.name"
        :terms="[describeLimits(offer.limits, shops), offer.valid_days ? t.valid(offer.valid_days) : undefined]"
      >
        <VanButton type="primary" :disabled="buy.busy.value" @click="buy.run(offer, seller)">
          {{ t.buy }}
        </VanButton>
      </TicketCard>
    </template>
  </AccountFrame>
</template>

<style scoped>
h2 {
  margin-top: 6px;
}
</style>
