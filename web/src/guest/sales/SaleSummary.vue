<!-- What a sale sells, and on what terms. -->
<script setup lang="ts">
import { computed } from 'vue';
import { uploadUrl } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { describeBenefit, describeLimits } from '../../shared/offerWording';
import { formatDuration } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import GoodsPhoto from '../goods/GoodsPhoto.vue';
import TicketCard from '../offers/TicketCard.vue';
import { loadShops } from '../shops/loadShop';
import { iconOf, type Sale } from './saleState';

const { sale } = defineProps<{ sale: Sale }>();

const t = defineMessages(
  {
    card: '时长卡',
    valid: (days: number) => `购买后 ${days} 天内有效`,
    limit: (count: number) => `每人限购 ${count} 件`,
  },
  {
    card: 'Hour card',
    valid: (days) => `Good for ${plural(days, 'day')}`,
    limit: (count) => `Limit ${count} per person`,
  },
);

const { data: shops } = useLoad(async () => (sale.perk?.limits.shop_ids ? loadShops() : []));

const perk = computed(() => {
  if (!sale.perk) return undefined;
  const { name, limits, valid_days } = sale.perk;
  const { value, condition } =
    sale.perk.type === 'coupon'
      ? describeBenefit(sale.perk.benefit)
      : { value: formatDuration(sale.perk.minutes), condition: t.card };
  return {
    name,
    value,
    caption: condition,
    terms: [describeLimits(limits, shops.value ?? []), valid_days ? t.valid(valid_days) : undefined],
  };
});
</script>

<template>
  <img v-if="sale.photo" :src="uploadUrl(sale.photo)" alt="" />
  <section class="card row">
    <GoodsPhoto v-if="!sale.photo" :icon="iconOf(sale)" :size="76" />
    <div class="grow">
      <h1>{{ sale.name }}</h1>
      <p class="muted">
        <strong class="figure">{{ formatPrice(sale.price) }}</strong> {{ t.limit(sale.per_member) }}
      </p>
    </div>
  </section>
  <TicketCard v-if="perk" v-bind="perk" />
</template>

<style scoped>
img {
  width: 100%;
  height: 200px;
  border-radius: var(--radius);
  background: var(--card);
  object-fit: cover;
}

section {
  gap: 14px;
}

h1 {
  font-size: 20px;
}

strong {
  margin-right: 6px;
  color: var(--green);
  font-size: 26px;
}
</style>
