<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { formatPrice } from '../../shared/money';
import { dotted } from '../../staff/action';
import { isOnSale, matches, stockPath, stockStatus, useLiveStocks } from '../../staff/sales/stocks';
import { t } from '../../staff/sales/stockWording';
import { useSearch } from '../../staff/useSearch';
import PageFrame from '../ui/PageFrame.vue';
import TextInput from '../ui/TextInput.vue';
import ShopChoice from '../ui/ShopChoice.vue';
import { shopId } from '../ui/shop';

useLiveStocks();
const { typed, search } = useSearch();

/** What needs seeing to comes first, and what is not on sale last. */
const rows = computed(() =>
  catalog.stocks
    .filter((stock) => stock.shop_id === shopId.value && matches(stock, search.value))
    .map((stock) => ({ stock, status: stockStatus(stock) }))
    .map((row) => ({ ...row, rank: isOnSale(row.stock) ? Number(!row.status) : 2 }))
    .sort((a, b) => a.rank - b.rank),
);
</script>

<template>
  <PageFrame :title="words.stock" parent="/fulfilment">
    <ShopChoice />
    <TextInput v-model="typed" type="search" :placeholder="t.search" :aria-label="t.search" />
    <div v-if="rows.length > 0" class="card lines">
      <RouterLink v-for="{ stock, status } in rows" :key="stock.id" :to="stockPath(stock.id)">
        <p class="row">
          <span class="strong grow">{{ stock.name }}</span>
          <StatusTag v-if="status" v-bind="status" />
        </p>
        <p class="spread">
          <span class="muted">{{ dotted(formatPrice(stock.price), stock.category) }}</span>
          <span class="figure">
            <span class="muted">{{ t.remaining }}</span> <span class="strong">{{ stock.remaining }}</span>
          </span>
        </p>
      </RouterLink>
    </div>
    <StateMessage v-else-if="search" icon="search" :title="t.noMatch" />
    <StateMessage v-else icon="goods" :title="t.empty" :text="t.emptyHint" />
  </PageFrame>
</template>
