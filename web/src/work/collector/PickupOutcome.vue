<!-- Where a pickup stands once the collector has nothing more to do for it. -->
<script setup lang="ts">
import { computed } from 'vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { defineMessages, plural } from '../../shared/i18n';
import type { OwnPickup } from './pickupFacts';

const { pickup } = defineProps<{ pickup: OwnPickup }>();

const t = defineMessages(
  {
    weighed: { title: '已发给用户确认', text: '回收款会转入用户的余额，你不用付现金。' },
    disputed: '用户有异议，门店正在核实',
    finished: '这一单已完成',
    cancelled: '这一单已取消',
    rating: (stars: number) => `用户评价：${stars} 星`,
    answer: '门店答复：',
  },
  {
    weighed: { title: 'Sent to the household', text: 'The payout goes to their wallet. Do not pay cash.' },
    disputed: 'Disputed: the shop is checking',
    finished: 'This pickup is finished',
    cancelled: 'This pickup was cancelled',
    rating: (stars) => `They gave you ${plural(stars, 'star')}`,
    answer: 'The shop’s answer: ',
  },
);

const outcome = computed(() => {
  const { state, stars, dispute } = pickup;
  if (state === 'weighed') return { icon: 'scale', tone: 'good', ...t.weighed } as const;
  if (state === 'disputed')
    return { icon: 'clock', tone: 'warning', title: t.disputed, text: dispute ?? undefined } as const;
  if (state !== 'finished') return { icon: 'blocked', title: t.cancelled } as const;
  return { icon: 'check', tone: 'good', title: t.finished, text: stars ? t.rating(stars) : undefined } as const;
});
</script>

<template>
  <StateMessage v-bind="outcome">
    <p v-if="pickup.comment" class="muted">{{ pickup.comment }}</p>
    <p v-if="pickup.answer" class="muted">{{ t.answer }}{{ pickup.answer }}</p>
  </StateMessage>
</template>
