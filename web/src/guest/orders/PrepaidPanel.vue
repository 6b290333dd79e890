<!-- How a top-up or the purchase of an hour card ended. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { isTopup, type CardOrder, type Topup } from '../../shared/orders';
import { formatDuration } from '../../shared/time';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { statusOf } from './status';
import { describeRefund } from './terms';

const { order } = defineProps<{ order: Topup | CardOrder }>();

const t = defineMessages(
  {
    toppedUp: '充值成功',
    credited: (amount: string) => `${amount} 已存入余额。`,
    withdrawing: { title: '正在退回这笔充值', text: '本金和赠送已从余额中扣除，门店同意后本金原路退回。' },
    bought: '时长卡已到账',
    card: (name: string, length: string) => `「${name}」共 ${length}，预订时可直接抵扣。`,
    nothingCharged: '没有产生任何费用。',
    wallet: '查看余额',
    cards: '查看时长卡',
  },
  {
    toppedUp: 'Topped up',
    credited: (amount) => `${amount} went into your wallet.`,
    withdrawing: {
      title: 'This top-up is being withdrawn',
      text: 'It has left your balance with any bonus, and goes back to you once the shop agrees.',
    },
    bought: 'Your card is ready',
    card: (name, length) => `“${name}” has ${length} to spend when you book.`,
    nothingCharged: 'You were not charged.',
    wallet: 'See your wallet',
    cards: 'See your cards',
  },
);

const outcome = computed(() => {
  if (order.state !== 'completed') {
    return { icon: 'refund', title: statusOf(order).text, text: describeRefund(order) ?? t.nothingCharged } as const;
  }
  if (isTopup(order) && order.withdrawal?.state === 'pending') return { icon: 'wallet', ...t.withdrawing } as const;
  const [title, text] = isTopup(order)
    ? [t.toppedUp, t.credited(formatPrice(order.total + order.bonus))]
    : [t.bought, t.card(order.card_name, formatDuration(order.minutes))];
  return { icon: 'check', tone: 'good', title, text: describeRefund(order) ?? text } as const;
});
</script>

<template>
  <StateMessage v-bind="outcome">
    <VanButton v-if="isTopup(order)" type="primary" to="/wallet">{{ t.wallet }}</VanButton>
    <VanButton v-else type="primary" to="/cards">{{ t.cards }}</VanButton>
  </StateMessage>
</template>
