<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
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
    title: '选一家店，随到随用',
    intro: '手机预订，一键开门，离店自动结算。',
    find: '按时间找附近的空位',
    empty: '还没有门店开放预订',
    emptyHint: '请过些时候再来看看。',
  },
  {
    title: 'Choose a shop',
    intro: 'Book, pay and open the door from your phone.',
    find: 'Find a free space nearby',
    empty: 'No shop is taking bookings yet',
    emptyHint: 'Please check back soon.',
  },
);

const { data: shops, error, reload } = useLoad(loadShops);
</script>

<template>
  <PageFrame>
    <div class="welcome">
      <h1>{{ t.title }}</h1>
      <p>{{ t.intro }}</p>
    </div>
    <BannedNotice />
    <OpenOrders />
    <FreedSlots />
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
