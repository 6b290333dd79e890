<!-- Goods behind doors. A tap opens one door, and the last can be opened again for a while. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { isPurchase, type Purchase } from '../../shared/orders';
import { formatFulfilmentCode, isOwed } from '../../shared/salesWording';
import { formatTime, toMillis } from '../../shared/time';
import DoorButton from '../door/DoorButton.vue';
import { useUnlock } from '../door/useUnlock';
import CancelButton from '../orders/CancelButton.vue';
import type { OrderProps } from '../orders/orderProps';
import CallButton from '../ui/CallButton.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import HandoverCard from './HandoverCard.vue';
import { awaitsDoor } from './items';

const { order, refresh, items } = defineProps<OrderProps<Purchase> & { items: Schemas['PurchaseItem'][] }>();

const t = defineMessages(
  {
    owed: { title: '开柜取货', text: '请走到柜子前再点。' },
    next: { title: '还有商品在别的柜门里', text: '取好后，再打开下一个柜门。' },
    opened: { title: '柜门已打开', text: '请取走商品，并关好柜门。' },
    collected: { title: '已取货' },
    open: '打开柜门',
    openNext: '开下一个',
    tryAgain: '再试一次',
    opening: '正在开门，请稍候…',
    taken: '已开门',
    reopen: '再开一次',
    reopenUntil: (time: string) => `没来得及取？${time} 前可以再开一次。`,
    failed: '抱歉，柜门没有打开',
    waysOut: '您可以再试一次、致电门店，或取消没取到的商品并退款。',
    retryOrCall: '您可以再试一次或致电门店。',
    code: (code: string) => `店员在的话，也可以凭取货码领取：${code}`,
  },
  {
    owed: { title: 'Open the cupboard', text: 'Tap when you are standing in front of it.' },
    next: { title: 'There is more behind another door', text: 'Take what is in this one, then open the next.' },
    opened: { title: 'The door is unlocked', text: 'Take your goods, and close it again.' },
    collected: { title: 'Collected' },
    open: 'Open door',
    openNext: 'Next door',
    tryAgain: 'Try again',
    opening: 'Opening, one moment…',
    taken: 'Door opened',
    reopen: 'Open it again',
    reopenUntil: (time) => `Missed it? The door opens again until ${time}.`,
    failed: 'Sorry, the door did not open',
    waysOut: 'Try again, call the shop, or cancel for a refund of what you did not get.',
    retryOrCall: 'Try again, or call the shop.',
    code: (code) => `If staff are there, they can hand it over with your code: ${code}`,
  },
);

const accessOf = ({ unlock_state: state }: Purchase) => ({ unlock: state && ({ door: 'room', state } as const) });
const access = computed(() => accessOf(order));
const {
  open,
  error,
  room: door,
} = useUnlock({
  get access() {
    return access.value;
  },
  async request() {
    const answer = await unwrap(api.POST('/orders/{id}/open', { ...at(order.id), body: {} }));
    return isPurchase(answer) ? accessOf(answer) : undefined;
  },
  refresh,
});

const owes = computed(() => awaitsDoor(order));
const isHalfway = computed(() => owes.value && !items.every(isOwed));
const reopenUntil = computed(() => {
  const until = order.reopen_until;
  return until && now.value < toMillis(until) ? formatTime(until, order.shop.timezone) : undefined;
});
const heading = computed(() => {
  if (owes.value) return { icon: 'locked', ...(isHalfway.value ? t.next : t.owed) } as const;
  return door.value === 'opened'
    ? ({ icon: 'unlocked', ...t.opened } as const)
    : ({ icon: 'check', ...t.collected } as const);
});
const label = computed(() => (door.value === 'failed' ? t.tryAgain : isHalfway.value ? t.openNext : t.open));
</script>

<template>
  <HandoverCard v-bind="heading" :items="items">
    <template #item="{ item }">
      <span v-if="isHalfway && !isOwed(item)" class="badge tone-good">{{ t.taken }}</span>
    </template>
    <template v-if="order.can_open && (owes || reopenUntil)">
      <DoorButton
        v-if="owes"
        :state="door === 'opened' ? 'idle' : door"
        :label="label"
        has-lock
        :disabled="false"
        @click="open('room')"
      />
      <template v-else-if="reopenUntil">
        <VanButton :loading="door === 'opening'" @click="open('room')">{{ t.reopen }}</VanButton>
        <p class="muted centred">{{ t.reopenUntil(reopenUntil) }}</p>
      </template>
      <p v-if="door === 'opening'" class="muted centred" role="status">{{ t.opening }}</p>
      <ErrorNotice :error="error" />
      <template v-if="door === 'failed'">
        <NoticeBox tone="bad" icon="alert">
          <strong>{{ t.failed }}</strong>
          <p>{{ owes ? t.waysOut : t.retryOrCall }}</p>
        </NoticeBox>
        <CallButton :phone="order.shop.phone" />
        <template v-if="owes">
          <CancelButton v-if="order.can_cancel" :order="order" :refresh="refresh" />
          <p v-if="order.fulfilment_code" class="muted centred">
            {{ t.code(formatFulfilmentCode(order.fulfilment_code)) }}
          </p>
        </template>
      </template>
    </template>
  </HandoverCard>
</template>
