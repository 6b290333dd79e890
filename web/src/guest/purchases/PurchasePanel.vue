<!-- A purchase that is past paying: how each item reaches the buyer, or why none does. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import type { Purchase } from '../../shared/orders';
import { isOwed } from '../../shared/salesWording';
import { formatDateTime, HOUR, toMillis } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import { statusOf } from '../orders/status';
import { describeRefund } from '../orders/terms';
import LinkRow from '../ui/LinkRow.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import DoorHandover from './DoorHandover.vue';
import FulfilmentCode from './FulfilmentCode.vue';
import HandoverCard from './HandoverCard.vue';
import PerkLink from './PerkLink.vue';

const { order } = defineProps<OrderProps<Purchase>>();

const t = defineMessages(
  {
    shelf: { title: '请从货架上自取', text: '已付款，直接拿走就好。' },
    fromShelf: '货架自取',
    staff: { title: '向店员出示取货码', text: '店员扫码或输入数字后，即可领取。' },
    collected: '已取货',
    account: { title: '已存入您的账户', text: '预订时可以直接使用。' },
    released: '没取到，已取消',
    expired: '订单已失效',
    expiredText: '未在保留时间内支付，商品已不再保留。',
    cancelled: '订单已取消',
    nothingCharged: '没有产生任何费用。',
    sale: '回到抢购',
    again: '再去逛逛',
    visit: '回到本次预订',
  },
  {
    shelf: { title: 'Take it from the shelf', text: 'It is paid for, so help yourself.' },
    fromShelf: 'From the shelf',
    staff: { title: 'Show this code to staff', text: 'They scan it, or type the digits.' },
    collected: 'Collected',
    account: { title: 'It is in your account', text: 'Use it when you book.' },
    released: 'Not received, and cancelled',
    expired: 'This order expired',
    expiredText: 'It was not paid in time, so the goods went back on sale.',
    cancelled: 'Order cancelled',
    nothingCharged: 'You were not charged.',
    sale: 'Back to the sale',
    again: 'Back to the shelf',
    visit: 'Back to your visit',
  },
);

const sold = computed(() => {
  const by = (way: Schemas['Fulfilment']) =>
    order.items.filter((item) => item.state === 'sold' && item.fulfilment === way);
  return { door: by('door'), staff: by('staff'), shelf: by('shelf'), account: by('account') };
});
const released = computed(() => order.items.filter(({ state }) => state === 'released'));
const refund = computed(() => describeRefund(order));

function handedOver([item]: Schemas['PurchaseItem'][]): string | undefined {
  return item?.handed_over_at ? formatDateTime(item.handed_over_at, order.shop.timezone) : undefined;
}

/** An old receipt must not invite the guest to take the goods again. */
const shelfHeading = computed(() =>
  order.paid_at && now.value < toMillis(order.paid_at) + HOUR
    ? t.shelf
    : { title: t.fromShelf, text: handedOver(sold.value.shelf) },
);

const ending = computed(() => {
  if (order.state === 'expired')
    return { icon: 'clock', title: t.expired, text: refund.value ?? t.expiredText } as const;
  const title = order.state === 'cancelled' ? t.cancelled : statusOf(order).text;
  return { icon: 'refund', title, text: refund.value ?? t.nothingCharged } as const;
});
const shelfPath = computed(() => `/shops/${order.shop_id}/goods${order.parent_id ? `?visit=${order.parent_id}` : ''}`);
</script>

<template>
  <template v-if="order.state === 'paid' || order.state === 'fulfilled'">
    <NoticeBox v-if="refund" tone="good" icon="refund">{{ refund }}</NoticeBox>
    <HandoverCard v-if="sold.shelf.length > 0" icon="goods" v-bind="shelfHeading" :items="sold.shelf" />
    <DoorHandover v-if="sold.door.length > 0" :order="order" :refresh="refresh" :items="sold.door" />
    <HandoverCard
      v-if="order.fulfilment_code && sold.staff.some(isOwed)"
      icon="scan"
      v-bind="t.staff"
      :items="sold.staff"
    >
      <FulfilmentCode :code="order.fulfilment_code" />
    </HandoverCard>
    <HandoverCard
      v-else-if="sold.staff.length > 0"
      icon="check"
      :title="t.collected"
      :text="handedOver(sold.staff)"
      :items="sold.staff"
    />
    <HandoverCard v-if="sold.account.length > 0" icon="check" v-bind="t.account" :items="sold.account">
      <PerkLink v-if="order.sale_id" :sale-id="order.sale_id" />
    </HandoverCard>
    <HandoverCard v-if="released.length > 0" icon="refund" tone="quiet" :title="t.released" :items="released" />
  </template>
  <StateMessage v-else v-bind="ending">
    <VanButton v-if="order.sale_id" :to="`/sales/${order.sale_id}`">{{ t.sale }}</VanButton>
    <VanButton v-else :to="shelfPath">{{ t.again }}</VanButton>
  </StateMessage>
  <LinkRow v-if="order.parent_id" icon="door" :label="t.visit" :to="`/orders/${order.parent_id}`" />
</template>
