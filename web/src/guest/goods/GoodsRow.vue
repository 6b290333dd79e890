<!-- Some goods on the shelf or in the basket, with how many of them the guest wants. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { formatPrice } from '../../shared/money';
import GoodsPhoto from './GoodsPhoto.vue';
import { mostOf, type Basket } from './useBasket';

const FEW = 5;

const { goods, basket } = defineProps<{ goods: Schemas['ShelfItem']; basket: Basket }>();

const t = defineMessages(
  {
    soldOut: '已售罄',
    few: (count: number) => `仅剩 ${count} 件`,
    limit: (count: number) => `每人限购 ${count} 件`,
    ways: { shelf: '', account: '', door: '付款后开柜自取', staff: '凭码找店员领取' },
    add: (name: string) => `加一件${name}`,
    remove: (name: string) => `减一件${name}`,
  },
  {
    soldOut: 'Sold out',
    few: (count) => `Only ${count} left`,
    limit: (count) => `Limit ${count} per person`,
    ways: { shelf: '', account: '', door: 'In a locked cupboard', staff: 'Collect from staff' },
    add: (name) => `Add one ${name}`,
    remove: (name) => `Remove one ${name}`,
  },
);

const quantity = computed(() => basket.quantityOf(goods));
const terms = computed(() =>
  [t.ways[goods.fulfilment], goods.per_member && t.limit(goods.per_member)].filter(Boolean).join(' · '),
);
/** It also explains why no more can be added. */
const isScarce = computed(() => goods.remaining > 0 && goods.remaining <= Math.max(FEW, quantity.value));
</script>

<template>
  <li class="row" :class="{ gone: goods.remaining === 0 }">
    <GoodsPhoto :photo="goods.photo" :size="64" />
    <div class="grow">
      <h3>{{ goods.name }}</h3>
      <p v-if="terms" class="muted">{{ terms }}</p>
      <div class="row offer">
        <p class="grow">
          <strong class="figure">{{ formatPrice(goods.price) }}</strong>
          <span v-if="isScarce" class="few figure">{{ t.few(goods.remaining) }}</span>
        </p>
        <span v-if="goods.remaining === 0" class="badge tone-quiet">{{ t.soldOut }}</span>
        <template v-else>
          <template v-if="quantity > 0">
            <button class="choice" :aria-label="t.remove(goods.name)" @click="basket.set(goods, quantity - 1)">
              <LineIcon name="minus" :size="16" />
            </button>
            <output class="figure centred">{{ quantity }}</output>
          </template>
          <button
            class="choice add"
            :aria-label="t.add(goods.name)"
            :disabled="quantity >= mostOf(goods)"
            @click="basket.set(goods, quantity + 1)"
          >
            <LineIcon name="plus" :size="16" />
          </button>
        </template>
      </div>
    </div>
  </li>
</template>

<style scoped>
li {
  align-items: flex-start;
  gap: 12px;
}

h3 {
  font-size: 15px;
}

.offer {
  gap: 2px;
  min-height: 40px;
  margin-top: 2px;
}

strong {
  margin-right: 8px;
  color: var(--green);
  font-size: 17px;
}

.few {
  display: inline-block;
  color: var(--amber);
  font-size: 12px;
}

.gone h3,
.gone strong {
  color: var(--muted);
}

.gone .photo {
  opacity: 0.5;
}

button {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 36px;
}

.add:enabled {
  border-color: var(--green);
  background: var(--green);
  color: var(--card);
}

output {
  min-width: 30px;
  font-weight: 600;
}
</style>
