<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import type { Booking } from '../../shared/orders';
import { formatDuration, formatEndTime, minutesBetween } from '../../shared/time';
import { statusOf, timeOf } from '../orders/status';

const MINUTES_A_DAY = 24 * 60;

const { order, bill } = defineProps<{ order: Booking; bill?: Schemas['Bill'] }>();

const t = defineMessages(
  {
    startsIn: '距离开始',
    left: '剩余时间',
    used: '已用时',
    prepaid: (time: string) => `已预付到 ${time}`,
    over: '已超时',
    cost: '当前费用',
    days: (count: number) => `${count} 天`,
  },
  {
    startsIn: 'Starts in',
    left: 'Time left',
    used: 'Time used',
    prepaid: (time) => `Prepaid until ${time}`,
    over: 'Over by',
    cost: 'Cost so far',
    days: (count) => plural(count, 'day'),
  },
);

function formatMinutes(exact: number): string {
  const minutes = Math.max(0, Math.ceil(exact));
  return minutes >= 2 * MINUTES_A_DAY ? t.days(Math.round(minutes / MINUTES_A_DAY)) : formatDuration(minutes);
}

const clock = computed(() => {
  if (order.metered && bill) return { label: t.used, value: formatMinutes(bill.used_minutes) };
  const untilStart = minutesBetween(now.value, order.start);
  const untilEnd = minutesBetween(now.value, order.end);
  if (order.state === 'overtime') return { label: t.over, value: formatMinutes(-untilEnd) };
  if (order.state === 'paid' && untilStart > 0) return { label: t.startsIn, value: formatMinutes(untilStart) };
  return { label: t.left, value: formatMinutes(untilEnd) };
});

const when = computed(() =>
  order.metered ? t.prepaid(formatEndTime(order.start, order.end, order.shop.timezone)) : timeOf(order),
);
/** A walk-in costs what its meter says, and not what was prepaid. */
const cost = computed(() => (order.metered ? bill?.total : order.total));

const usedShare = computed(() =>
  Math.min(1, Math.max(0, minutesBetween(order.start, now.value) / minutesBetween(order.start, order.end))),
);
</script>

<template>
  <section class="card showcase stack" :class="order.state">
    <div>
      <div class="row">
        <h1 class="grow">{{ order.space_name }}</h1>
        <span class="badge">{{ statusOf(order).text }}</span>
      </div>
      <p>{{ order.shop.name }} · {{ when }}</p>
    </div>
    <div class="track" aria-hidden="true"><div :style="{ width: `${usedShare * 100}%` }" /></div>
    <dl class="row">
      <div class="grow">
        <dt>{{ clock.label }}</dt>
        <dd class="figure">{{ clock.value }}</dd>
      </div>
      <div v-if="cost !== undefined" class="cost">
        <dt>{{ t.cost }}</dt>
        <dd class="figure">{{ formatPrice(cost) }}</dd>
      </div>
    </dl>
  </section>
</template>

<style scoped>
.overtime {
  background: var(--amber);
}

.paused {
  background: var(--muted);
}

h1 {
  font-size: 21px;
}

p,
dt {
  font-size: 13px;
}

dd {
  font-size: min(26px, 6.7vw);
  font-weight: 700;
  line-height: 1.25;
}

.cost {
  text-align: right;
}

.badge {
  background: rgb(0 0 0 / 25%);
}

.track {
  background: rgb(255 255 255 / 20%);
}

.track,
.track div {
  height: 4px;
  border-radius: 2px;
}

.track div {
  background: var(--card);
}
</style>
