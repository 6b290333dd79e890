<!-- The flash sales that are running or yet to start, in one shop or in all. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { allPages, api } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDateTime, toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import GoodsPhoto from '../goods/GoodsPhoto.vue';
import type { Tone } from '../ui/tone';
import { countdownTo, iconOf, stateOf, type Sale } from './saleState';

const FIRST_SHOWN = 2;

const { shopId } = defineProps<{ shopId?: string }>();

const t = defineMessages(
  {
    title: '限时抢购',
    startsIn: (left: string) => `距开抢 ${left}`,
    startsAt: (when: string) => `${when} 开抢`,
    left: (count: number) => `还剩 ${count} 件`,
    mayReturn: '暂时抢光',
    soldOut: '已抢光',
    all: (count: number) => `查看全部 ${count} 场`,
  },
  {
    title: 'Flash sales',
    startsIn: (left) => `Starts in ${left}`,
    startsAt: (when) => when,
    left: (count) => `${count} left`,
    mayReturn: 'All taken for now',
    soldOut: 'Sold out',
    all: (count) => `Show all ${count}`,
  },
);

const { data, reload } = useLoad(() =>
  allPages((page) => api.GET('/sales', { params: { query: { ...page, shop_id: shopId } } })),
);
usePolling(reload, () => 30_000);

/** The soonest first, and those with nothing left last. */
const sales = computed(() =>
  (data.value ?? [])
    .filter((sale) => stateOf(sale) !== 'ended')
    .sort(
      (a, b) => Number(a.remaining === 0) - Number(b.remaining === 0) || toMillis(a.starts_at) - toMillis(b.starts_at),
    ),
);
const showsAll = ref(false);

function statusOf(sale: Sale): { text: string; tone: Tone } {
  if (stateOf(sale) === 'upcoming') {
    const left = countdownTo(sale.starts_at);
    return {
      text: left ? t.startsIn(left) : t.startsAt(formatDateTime(sale.starts_at, sale.shop.timezone)),
      tone: 'warning',
    };
  }
  if (sale.remaining > 0) return { text: t.left(sale.remaining), tone: 'good' };
  return { text: sale.held > 0 ? t.mayReturn : t.soldOut, tone: 'quiet' };
}
</script>

<template>
  <section v-if="sales.length > 0" class="card stack">
    <h2>{{ t.title }}</h2>
    <RouterLink
      v-for="sale in showsAll ? sales : sales.slice(0, FIRST_SHOWN)"
      :key="sale.id"
      class="row"
      :to="`/sales/${sale.id}`"
    >
      <GoodsPhoto :photo="sale.photo" :icon="iconOf(sale)" :size="56" />
      <div class="grow">
        <h3>{{ sale.name }}</h3>
        <p v-if="!shopId" class="muted">{{ sale.shop.name }}</p>
        <p class="row">
          <strong class="figure grow">{{ formatPrice(sale.price) }}</strong>
          <span class="badge figure" :class="`tone-${statusOf(sale).tone}`">{{ statusOf(sale).text }}</span>
        </p>
      </div>
    </RouterLink>
    <button v-if="!showsAll && sales.length > FIRST_SHOWN" class="link" @click="showsAll = true">
      {{ t.all(sales.length) }}
    </button>
  </section>
</template>

<style scoped>
a {
  gap: 12px;
}

h3 {
  font-size: 15px;
}

strong {
  color: var(--green);
  font-size: 17px;
}

button {
  height: 40px;
  margin: -6px 0 -10px;
}
</style>
