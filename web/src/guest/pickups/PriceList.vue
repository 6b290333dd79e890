<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPerKilogram } from '../../shared/pickupWording';
import { useLoad } from '../../shared/useLoad';
import LoadNotice from '../ui/LoadNotice.vue';

const SHOWN_AT_FIRST = 6;

const t = defineMessages(
  {
    title: '今日回收价',
    hint: '按下单时的价格结算，确认重量后钱进余额，可以提现。',
    none: '门店还没有公布价格。',
    all: (count: number) => `全部 ${count} 种`,
  },
  {
    title: 'Today’s prices',
    hint: 'Prices are fixed when you ask. The money goes to your wallet, and you can withdraw it.',
    none: 'The shop has not set its prices yet.',
    all: (count) => `Show all ${count}`,
  },
);

const { data: prices, error, reload } = useLoad(async () => (await unwrap(api.GET('/materials'))).items);
const showsAll = ref(false);
const shown = computed(() => prices.value?.slice(0, showsAll.value ? undefined : SHOWN_AT_FIRST) ?? []);
</script>

<template>
  <section class="card stack" :aria-label="t.title">
    <div class="row">
      <h2 class="grow">{{ t.title }}</h2>
      <button v-if="prices && shown.length < prices.length" class="link" type="button" @click="showsAll = true">
        {{ t.all(prices.length) }}
      </button>
    </div>
    <LoadNotice v-if="!prices" :error="error" @retry="reload" />
    <dl v-else-if="shown.length > 0">
      <div v-for="{ id, name, price_per_kg } in shown" :key="id">
        <dt>{{ name }}</dt>
        <dd class="link figure">{{ formatPerKilogram(price_per_kg) }}</dd>
      </div>
    </dl>
    <p class="muted">{{ prices?.length === 0 ? t.none : t.hint }}</p>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(100px, 1fr));
  gap: 6px;
  font-size: 14px;
}

dl div {
  display: grid;
  align-content: space-between;
  padding: 8px;
  border-radius: 10px;
  background: var(--paper);
}

dd {
  font-size: 13px;
}
</style>
