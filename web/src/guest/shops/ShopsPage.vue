<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import BannedNotice from '../account/BannedNotice.vue';
import CoverShelf from '../books/CoverShelf.vue';
import OpenLoans from '../loans/OpenLoans.vue';
import { lendsBooks, letsSpaces, sellsGoods, trade } from '../offerings';
import OpenOrders from '../orders/OpenOrders.vue';
import SaleLinks from '../sales/SaleLinks.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { lazyPart } from '../ui/lazyPart';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import ScannedNotice from '../vouchers/ScannedNotice.vue';
import FreedSlots from '../waits/FreedSlots.vue';
import HomeMenu from './HomeMenu.vue';
import { loadSomeShops } from './loadShop';
import ShopLink from './ShopLink.vue';

const PriceList = lazyPart(() => import('../pickups/PriceList.vue'));

const t = defineMessages(
  {
    spaces: { title: '选一家店，随到随用', intro: '手机预订，一键开门，离店自动结算。' },
    books: { title: '借本书，随借随还', intro: '手机预约，书柜取书，任一书柜都能还。' },
    goods: { title: '选一家店，自助选购', intro: '手机下单付款，到店自己取。' },
    pickups: { title: '废品回收，上门来收', intro: '手机下单，当面称重，钱进余额。' },
    both: { title: '订个空间，借本书', intro: '预订、开门、借书，一部手机就够了。' },
    pickup: '叫回收员上门',
    empty: '还没有门店开放预订',
    emptyHint: '请过些时候再来看看。',
  },
  {
    spaces: { title: 'Choose a shop', intro: 'Book, pay and open the door from your phone.' },
    books: { title: 'Borrow a book', intro: 'Reserve it here, pick it up from a cabinet, and return it to any.' },
    goods: { title: 'Choose a shop', intro: 'Order and pay on your phone, and pick it up yourself.' },
    pickups: { title: 'Sell your recycling', intro: 'A collector comes to your door and weighs it, and you get paid.' },
    both: { title: 'A space, or a book', intro: 'Book, borrow and open the door from your phone.' },
    pickup: 'Request a pickup',
    empty: 'No shop is taking bookings yet',
    emptyHint: 'Please check back soon.',
  },
);

const welcome = computed(() => t[trade.value]);
const { data: shops, error, loading, reload, showMore } = usePages(loadSomeShops);
</script>

<template>
  <PageFrame>
    <div class="welcome">
      <h1>{{ welcome.title }}</h1>
      <p>{{ welcome.intro }}</p>
    </div>
    <BannedNotice />
    <ScannedNotice />
    <OpenOrders />
    <FreedSlots />
    <SaleLinks v-if="sellsGoods" />
    <OpenLoans v-if="lendsBooks" />
    <!-- Beside shops, the covers would push those off the screen. -->
    <CoverShelf v-if="trade === 'books'" />
    <template v-if="trade === 'pickups'">
      <PriceList />
      <VanButton type="primary" to="/pickups">{{ t.pickup }}</VanButton>
    </template>
    <HomeMenu v-else :has-shops="shops?.items.length !== 0" />
    <template v-if="trade !== 'books' && trade !== 'pickups'">
      <LoadState v-if="!shops" :error="error" @retry="reload" />
      <StateMessage v-else-if="shops.items.length === 0" icon="shop" :title="t.empty" :text="t.emptyHint" />
      <ShopLink
        v-for="shop in shops?.items"
        :key="shop.id"
        :shop="shop"
        :to="`/shops/${shop.id}${letsSpaces ? '' : '/goods'}`"
      />
      <ErrorNotice v-if="shops" :error="error" />
      <MoreButton v-if="shops?.next" :loading="loading" @click="showMore" />
    </template>
  </PageFrame>
</template>

<style scoped>
.welcome {
  padding: 16px 0 8px;
}

.welcome p {
  margin-top: 4px;
  color: var(--muted);
}
</style>
