<!-- The basket's total and its way to an order. The basket itself opens in a sheet, as it does after a refusal. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { problemOf } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { formatPrice } from '../../shared/money';
import DebtSheet from '../payment/DebtSheet.vue';
import AmountRow from '../ui/AmountRow.vue';
import BottomBar from '../ui/BottomBar.vue';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import GoodsRow from './GoodsRow.vue';
import { useCheckout, type CheckoutProps } from './useCheckout';

const props = defineProps<CheckoutProps>();

const t = defineMessages(
  {
    basket: '购物车',
    count: (count: number) => `已选 ${count} 件`,
    nothing: '购物车还是空的',
    checkOut: '去结算',
    total: '合计',
    empty: '清空',
    unpaid: '查看待支付订单',
    gone: (name: string) => `「${name}」已经卖完了，已从购物车移除。`,
    fewer: (name: string) => `「${name}」库存不够，已改为剩余的数量。`,
    limit: (name: string) => `「${name}」超过了每人限购的数量，之前买的也算在内。请减少数量。`,
  },
  {
    basket: 'Basket',
    count: (count) => plural(count, 'item'),
    nothing: 'Your basket is empty',
    checkOut: 'Check out',
    total: 'Total',
    empty: 'Empty the basket',
    unpaid: 'See unpaid orders',
    gone: (name) => `“${name}” has sold out, so we took it out of your basket.`,
    fewer: (name) => `There is not enough “${name}”, so your basket now has what is left.`,
    limit: (name) => `That is more “${name}” than one person may buy, counting earlier orders. Please take fewer.`,
  },
);

const { run, busy, error, debtOrderId, blamed } = useCheckout(props);
const opened = ref(false);
const code = computed(() => problemOf(error.value)?.code);

/** Fixed when the refusal comes, since the guest goes on to change the basket. */
const leftOfBlamed = ref(0);
const shortage = computed(() => {
  if (!blamed.value) return undefined;
  const { name } = blamed.value;
  if (code.value === 'limit_reached') return t.limit(name);
  if (leftOfBlamed.value === 0) return t.gone(name);
  return code.value === 'sold_out' ? t.fewer(name) : undefined;
});

function close(): void {
  opened.value = false;
  error.value = undefined;
}

async function checkOut(): Promise<void> {
  close();
  await run();
  leftOfBlamed.value = blamed.value ? props.basket.quantityOf(blamed.value) : 0;
  opened.value = Boolean(error.value);
}

function empty(): void {
  props.basket.empty();
  close();
}
</script>

<template>
  <BottomBar :height="76">
    <button class="summary row grow" :disabled="basket.count === 0" @click="opened = true">
      <span class="emblem" :class="basket.count ? 'tone-good' : 'tone-quiet'"
        ><LineIcon name="goods" :size="24"
      /></span>
      <span v-if="basket.count" class="grow">
        <strong class="figure">{{ formatPrice(basket.total) }}</strong>
        <span class="muted">{{ t.basket }} · {{ t.count(basket.count) }}</span>
      </span>
      <span v-else class="muted">{{ t.nothing }}</span>
    </button>
    <VanButton class="place" type="primary" :disabled="basket.count === 0" :loading="busy" @click="checkOut">
      {{ t.checkOut }}
    </VanButton>
  </BottomBar>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="checkOut" @close="debtOrderId = undefined" />
  <BottomSheet :show="opened" :title="t.basket" destroy-on-close @close="close">
    <NoticeBox v-if="shortage" tone="warning" icon="alert">{{ shortage }}</NoticeBox>
    <ErrorNotice v-else :error="error" />
    <VanButton v-if="code === 'too_many_unpaid'" to="/orders">{{ t.unpaid }}</VanButton>
    <template v-if="basket.count">
      <ul class="stack lines">
        <GoodsRow v-for="{ goods } in basket.lines" :key="goods.goods_id" :goods="goods" :basket="basket" />
      </ul>
      <dl><AmountRow :label="t.total" :amount="basket.total" strong /></dl>
      <VanButton type="primary" @click="checkOut">{{ t.checkOut }}</VanButton>
      <VanButton @click="empty">{{ t.empty }}</VanButton>
    </template>
    <p v-else class="muted centred">{{ t.nothing }}</p>
  </BottomSheet>
</template>

<style scoped>
.summary {
  color: inherit;
  text-align: left;
}

.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 46px;
  height: 46px;
  border-radius: 50%;
}

strong {
  display: block;
  color: var(--green);
  font-size: 22px;
  line-height: 1.2;
}

.place {
  min-width: min(116px, 30vw);
}

.lines {
  max-height: 42vh;
  overflow-y: auto;
}
</style>
