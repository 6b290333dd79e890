<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { isLoan, isPickup, type Pickup } from '../../shared/orders';
import LoanShortcut from '../loans/LoanShortcut.vue';
import { trade } from '../offerings';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { statusOf, timeOf, titleOf } from './status';
import { useOrderList } from './useOrderList';

const t = defineMessages(
  {
    empty: '还没有订单',
    spaces: { hint: '预订之后，可以在这里开门、查看账单。', start: '去预订' },
    books: { hint: '借书之后，可以在这里取书、还书。', start: '去找书' },
    goods: { hint: '下单之后，可以在这里取货、查看账单。', start: '去选购' },
    pickups: { hint: '下单之后，可以在这里查看进度、确认称重。', start: '去下单' },
  },
  {
    empty: 'No orders yet',
    spaces: { hint: 'Once you book, this is where you open the door and find your receipts.', start: 'Make a booking' },
    books: { hint: 'Once you borrow a book, this is where you pick it up and return it.', start: 'Find a book' },
    goods: {
      hint: 'Once you buy something, this is where you collect it and find your receipts.',
      start: 'Go shopping',
    },
    pickups: { hint: 'Once you ask for a pickup, this is where you follow it.', start: 'Request a pickup' },
  },
);

const { orders, hasMore, showMore, loading, error, reload } = useOrderList();
const invitation = computed(() => t[trade.value === 'both' ? 'spaces' : trade.value]);

/** A pickup is known by what it pays the household, unless that is not to be. */
const payoutOf = ({ state, payout, payout_state }: Pickup) =>
  state === 'cancelled' || payout_state === 'refused' ? undefined : payout;
</script>

<template>
  <LoadState v-if="!orders" :error="error" @retry="reload" />
  <StateMessage v-else-if="orders.length === 0" icon="receipt" :title="t.empty" :text="invitation.hint">
    <VanButton type="primary" :to="trade === 'books' ? '/books' : '/'">{{ invitation.start }}</VanButton>
  </StateMessage>
  <template v-else>
    <article v-for="order in orders" :key="order.id">
      <LoanShortcut v-if="isLoan(order)" :loan="order" />
      <RouterLink v-else class="card order" :to="`/orders/${order.id}`">
        <h2>{{ titleOf(order) }}</h2>
        <span class="badge" :class="`tone-${statusOf(order).tone}`">{{ statusOf(order).text }}</span>
        <p class="muted">{{ isPickup(order) ? order.address : order.shop.name }}<br />{{ timeOf(order) }}</p>
        <strong v-if="isPickup(order) && payoutOf(order)" class="link figure"
          >+{{ formatMoney(order.payout ?? 0) }}</strong
        >
        <strong v-else-if="!isPickup(order) || order.total" class="figure">{{ formatMoney(order.total) }}</strong>
      </RouterLink>
    </article>
    <ErrorNotice :error="error" />
    <MoreButton v-if="hasMore" :loading="loading" @click="showMore" />
  </template>
</template>

<style scoped>
.order {
  display: grid;
  grid-template-columns: 1fr auto;
  align-items: center;
  gap: 4px 12px;
}

.badge,
strong {
  justify-self: end;
}

strong {
  align-self: end;
}
</style>
