<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
import LendingEntry from '../books/LendingEntry.vue';
import OpenLoans from '../loans/OpenLoans.vue';
import { lendsBooks, letsSpaces } from '../offerings';
import OpenOrders from '../orders/OpenOrders.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import FreedSlots from '../waits/FreedSlots.vue';
import { loadShops } from './loadShop';
import ShopDetails from './ShopDetails.vue';

const t = defineMessages(
  {
    spaces: { title: '选一家店，随到随用', intro: '手机预订，一键开门，离店自动结算。' },
    books: { title: '借本书，随借随还', intro: '手机预约，书柜取书，任一书柜都能还。' },
    both: { title: '订个空间，借本书', intro: '预订、开门、借书，一部手机就够了。' },
    find: '按时间找附近的空位',
    empty: '还没有门店开放预订',
    emptyHint: '请过些时候再来看看。',
  },
  {
    spaces: { title: 'Choose a shop', intro: 'Book, pay and open the door from your phone.' },
    books: { title: 'Borrow a book', intro: 'Reserve it here, pick it up from a cabinet, and return it to any.' },
    both: { title: 'A space, or a book', intro: 'Book, borrow and open the door from your phone.' },
    find: 'Find a free space nearby',
    empty: 'No shop is taking bookings yet',
    emptyHint: 'Please check back soon.',
  },
);

const welcome = computed(() => (!lendsBooks.value ? t.spaces : letsSpaces.value ? t.both : t.books));
const { data: shops, error, reload } = useLoad(loadShops);
</script>

<template>
  <PageFrame>
    <div class="welcome">
      <h1>{{ welcome.title }}</h1>
      <p>{{ welcome.intro }}</p>
    </div>
    <BannedNotice />
    <OpenOrders />
    <FreedSlots />
    <template v-if="lendsBooks">
      <OpenLoans />
      <LendingEntry :with-shelf="!letsSpaces" />
    </template>
    <template v-if="letsSpaces">
      <LoadState v-if="!shops" :error="error" @retry="reload" />
      <StateMessage v-else-if="shops.length === 0" icon="shop" :title="t.empty" :text="t.emptyHint" />
      <LinkRow v-else icon="search" :label="t.find" to="/find" />
      <RouterLink v-for="shop in shops" :key="shop.id" class="card row" :to="`/shops/${shop.id}`">
        <span class="initial tone-good" aria-hidden="true">{{ [...shop.name][0] }}</span>
        <div class="grow">
          <h2>{{ shop.name }}</h2>
          <ShopDetails :shop="shop" />
        </div>
        <LineIcon class="muted" name="forward" :size="16" />
      </RouterLink>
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

h2 {
  margin-bottom: 4px;
  font-size: 17px;
}

.initial {
  display: grid;
  place-items: center;
  width: 56px;
  height: 56px;
  margin-right: 4px;
  border-radius: 12px;
  font-size: 24px;
  font-weight: 600;
}
</style>
