<!-- A sale's main figure: the time until it starts, and then how much is left. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatDateTime, formatMoment } from '../../shared/time';
import { countdownTo, stateOf, type Sale } from './saleState';

const { sale } = defineProps<{ sale: Sale }>();

const t = defineMessages(
  {
    startsIn: '距离开抢',
    starts: '开抢时间',
    startsAt: (when: string) => `${when} 开抢`,
    stock: (count: number) => `限量 ${count} 件`,
    endsIn: (left: string) => `抢购中 · 距结束 ${left}`,
    endsAt: (when: string) => `抢购中 · ${when} 结束`,
    left: (count: number) => `还剩 ${count} 件`,
    taken: '暂时抢光',
    soldOut: '已抢光',
    mayReturn: (count: number) => `还有 ${count} 件未付款，超时未付会重新放出，可以再等等。`,
    ended: '抢购已结束',
    stopped: '门店已停止这场抢购',
    stillHeld: '已经下的订单不受影响。',
  },
  {
    startsIn: 'Starts in',
    starts: 'Starts',
    startsAt: (when) => `At ${when}`,
    stock: (count) => `${count} in all`,
    endsIn: (left) => `On now · ends in ${left}`,
    endsAt: (when) => `On now · ends at ${when}`,
    left: (count) => `${count} left`,
    taken: 'All taken for now',
    soldOut: 'Sold out',
    mayReturn: (count) => `${count} still unpaid. What is not paid for in time comes back on sale.`,
    ended: 'This sale is over',
    stopped: 'The shop stopped this sale',
    stillHeld: 'Orders that were already placed still stand.',
  },
);

const state = computed(() => stateOf(sale));
const shown = computed(() => {
  const { starts_at, ends_at, remaining, held, stock } = sale;
  const zone = sale.shop.timezone;
  if (state.value === 'upcoming') {
    const left = countdownTo(starts_at);
    if (!left) return { above: t.starts, figure: formatDateTime(starts_at, zone), below: t.stock(stock) };
    return {
      above: t.startsIn,
      figure: left,
      below: `${t.startsAt(formatMoment(starts_at, zone))} · ${t.stock(stock)}`,
    };
  }
  if (state.value !== 'running') return { figure: t[state.value], below: t.stillHeld };
  const left = countdownTo(ends_at);
  const above = left ? t.endsIn(left) : t.endsAt(formatMoment(ends_at, zone));
  if (remaining > 0) return { above, figure: t.left(remaining), below: t.stock(stock) };
  return held > 0
    ? { above, figure: t.taken, below: t.mayReturn(held) }
    : { above, figure: t.soldOut, below: t.stock(stock) };
});
const isOver = computed(() => state.value === 'ended' || state.value === 'stopped');
const share = (count: number) => ({ width: `${(100 * count) / Math.max(1, sale.stock)}%` });
</script>

<template>
  <section class="card centred" :class="isOver ? 'over' : 'showcase'">
    <p v-if="shown.above" class="aside">{{ shown.above }}</p>
    <p class="main" :role="state === 'upcoming' ? 'timer' : undefined">{{ shown.figure }}</p>
    <div v-if="state === 'running'" class="stock" aria-hidden="true">
      <i :style="share(sale.remaining)" /><i class="held" :style="share(sale.held)" />
    </div>
    <p class="aside">{{ shown.below }}</p>
  </section>
</template>

<style scoped>
section {
  font-variant-numeric: tabular-nums;
}

.main {
  font-size: 32px;
  font-weight: 700;
  line-height: 1.4;
}

.over .main {
  font-size: 20px;
}

.aside {
  font-size: 13px;
  opacity: 0.85;
}

.stock {
  display: flex;
  height: 8px;
  margin: 6px 0 10px;
  overflow: hidden;
  border-radius: 4px;
  background: rgb(255 255 255 / 15%);
}

i {
  background: var(--card);
  transition: width 0.6s;
}

.held {
  opacity: 0.35;
}
</style>
