<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatSpan } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { requireSignIn } from '../account/signIn';
import DebtSheet from '../payment/DebtSheet.vue';
import BottomBar from '../ui/BottomBar.vue';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';
import { useSelection } from './useSelection';

/** A `stale` quote is being replaced, so it is not a price to book at. */
defineProps<{ quote?: Schemas['Quote']; stale: boolean }>();

const t = defineMessages(
  {
    book: '立即预订',
    pickStart: '请选择开始时间',
    noPrice: '暂无报价',
    withDeposit: (deposit: string) => `含押金 ${deposit}`,
    failed: '没有订上',
    orders: '查看待支付订单',
    back: '返回修改',
  },
  {
    book: 'Book',
    pickStart: 'Pick a start time',
    noPrice: 'No price yet',
    withDeposit: (deposit) => `incl. ${deposit} deposit`,
    failed: 'We could not book that',
    orders: 'See unpaid bookings',
    back: 'Go back',
  },
);

const router = useRouter();
const selection = useSelection();
const debtOrderId = ref<string>();

async function submit(): Promise<void> {
  if (!(await requireSignIn()) || !selection.request) return;
  try {
    const order = await unwrap(api.POST('/bookings', { body: selection.request }));
    await router.push(`/orders/${order.id}`);
  } catch (refusal) {
    const problem = problemOf(refusal);
    // The sign-in had lapsed, and the token is gone now, so the next round asks for a new one.
    if (problem?.status === 401) return submit();
    if (problem?.code === 'unpaid_debt' && problem.order_id) {
      debtOrderId.value = problem.order_id;
      return;
    }
    void selection.schedule.reload();
    throw refusal;
  }
}

const book = useAction(() => {
  debtOrderId.value = undefined;
  // From here on the start is the guest's own choice, even if it began as the default.
  if (selection.start) selection.chooseStart(selection.start);
  return submit();
});
const tooManyUnpaid = computed(() => problemOf(book.error.value)?.code === 'too_many_unpaid');
const dismiss = () => (book.error.value = undefined);
</script>

<template>
  <BottomBar :height="76">
    <div v-if="selection.request" class="grow">
      <p class="when">{{ formatSpan(selection.request.start, selection.request.end, selection.zone) }}</p>
      <p v-if="quote" class="muted" :class="{ stale }">
        <strong class="figure">{{ formatPrice(quote.total + quote.deposit) }}</strong>
        {{ quote.deposit ? t.withDeposit(formatPrice(quote.deposit)) : '' }}
      </p>
      <p v-else-if="!stale" class="muted">{{ t.noPrice }}</p>
    </div>
    <p v-else class="grow">{{ t.pickStart }}</p>
    <VanButton class="book" type="primary" :disabled="!quote || stale" :loading="book.busy.value" @click="book.run">
      {{ t.book }}
    </VanButton>
  </BottomBar>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="book.run" @close="debtOrderId = undefined" />
  <BottomSheet :show="Boolean(book.error.value)" :title="t.failed" @close="dismiss">
    <ErrorNotice :error="book.error.value" />
    <VanButton v-if="tooManyUnpaid" type="primary" to="/orders">{{ t.orders }}</VanButton>
    <VanButton v-else type="primary" @click="dismiss">{{ t.back }}</VanButton>
  </BottomSheet>
</template>

<style scoped>
.when {
  font-size: 13px;
  font-weight: 600;
}

strong {
  margin-right: 2px;
  color: var(--green);
  font-size: 22px;
  line-height: 1.2;
}

.stale {
  opacity: 0.5;
}

.book {
  min-width: 116px;
}
</style>
