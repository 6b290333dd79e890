<!-- The form's main button. It gets past a missing sign-in, an unverified name or an old debt, and then shows the order. -->
<script setup lang="ts">
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { problemOf, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { useMemberAction } from '../account/useMemberAction';
import DebtSheet from '../payment/DebtSheet.vue';
import BottomBar from '../ui/BottomBar.vue';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { lazyPart } from '../ui/lazyPart';
import { VanButton } from '../ui/vant';

const IdentitySheet = lazyPart(() => import('../identity/IdentitySheet.vue'));

const { place } = defineProps<{
  shopId: string;
  label: string;
  /** The heading of a refusal, unless this is a new booking. */
  failure?: string;
  /** The time being ordered, once there is one. */
  when?: string;
  /** A `discount` is applied unasked, so it is named here, where the guest cannot scroll past it. */
  price?: { amount: number; note: string; discount?: string };
  /** The price is being replaced, so it is not one to order at. */
  stale: boolean;
  disabled?: boolean;
  /** Gives no order if the chosen time has gone in the meantime. */
  place: () => Promise<Schemas['Order'] | undefined>;
}>();
const emit = defineEmits<{ tapped: []; refused: [] }>();

const t = defineMessages(
  {
    pickStart: '请选择开始时间',
    noPrice: '暂无报价',
    failed: '没有订上',
    orders: '查看待支付订单',
    back: '返回修改',
  },
  {
    pickStart: 'Pick a start time',
    noPrice: 'No price yet',
    failed: 'We could not book that',
    orders: 'See unpaid bookings',
    back: 'Go back',
  },
);

const router = useRouter();
const { run, busy, error, debtOrderId } = useMemberAction(
  async () => {
    const order = await place();
    if (order) await router.push(`/orders/${order.id}`);
  },
  () => emit('refused'),
);

function submit(): Promise<void> {
  emit('tapped');
  return run();
}

const refusalCode = computed(() => problemOf(error.value)?.code);
const needsName = computed(() => refusalCode.value === 'real_name_required');
const dismiss = () => (error.value = undefined);
</script>

<template>
  <BottomBar :height="price?.discount ? 92 : 76">
    <div v-if="when" class="grow">
      <p class="when">{{ when }}</p>
      <p v-if="price" class="muted" :class="{ stale }">
        <strong class="figure">{{ formatPrice(price.amount) }}</strong> {{ price.note }}
      </p>
      <p v-else-if="!stale" class="muted">{{ t.noPrice }}</p>
      <p v-if="price?.discount" class="discount" :class="{ stale }">{{ price.discount }}</p>
    </div>
    <p v-else class="grow">{{ t.pickStart }}</p>
    <VanButton class="place" type="primary" :disabled="disabled || !price || stale" :loading="busy" @click="submit">
      {{ label }}
    </VanButton>
  </BottomBar>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="submit" @close="debtOrderId = undefined" />
  <IdentitySheet v-if="needsName" :shop-id="shopId" @verified="submit" @close="dismiss" />
  <BottomSheet :show="Boolean(error) && !needsName" :title="failure ?? t.failed" destroy-on-close @close="dismiss">
    <ErrorNotice :error="error" />
    <VanButton v-if="refusalCode === 'too_many_unpaid'" type="primary" to="/orders">{{ t.orders }}</VanButton>
    <VanButton v-else type="primary" @click="dismiss">{{ t.back }}</VanButton>
    <slot v-if="refusalCode === 'slot_taken'" name="taken" />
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

.discount {
  color: var(--amber);
  font-size: 12px;
  font-weight: 600;
}

.stale {
  color: var(--muted);
  filter: grayscale(1);
}

.place {
  min-width: min(116px, 30vw);
}
</style>
