<script setup lang="ts">
import { computed, watch } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, language } from '../../shared/i18n';
import type { Booking } from '../../shared/orders';
import { toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import OrderBar from '../booking/OrderBar.vue';
import type { Preset } from '../booking/preset';
import SelectionFields from '../booking/SelectionFields.vue';
import { provideSelection } from '../booking/useSelection';
import AmountRow from '../ui/AmountRow.vue';
import LineRows from '../ui/LineRows.vue';

const { order, space } = defineProps<{ order: Booking; space: Schemas['Space'] }>();
const draft = defineModel<Preset>('draft');

const t = defineMessages(
  {
    title: '修改后的费用',
    before: '原来的费用',
    moreDeposit: '需补押金',
    lessDeposit: '退回押金',
    more: '需补差价',
    less: '退回给您',
    same: '无需补差价',
    confirm: '确认修改',
    failed: '没有改成',
  },
  {
    title: 'New price',
    before: 'Old price',
    moreDeposit: 'More deposit',
    lessDeposit: 'Deposit back',
    more: 'more to pay',
    less: 'back to you',
    same: 'to pay',
    confirm: 'Confirm change',
    failed: 'We could not change that',
  },
);

const booked: Preset = {
  start: order.start,
  end: order.end,
  persons: order.persons,
  package: order.package,
  extras: order.lines.flatMap(({ kind, code }) => (kind === 'extra' && code ? [code] : [])),
};
const selection = provideSelection(space, order.shop.timezone, draft.value ?? booked, order.id);
watch(
  () => selection.request,
  (request) => request && (draft.value = request),
);

const optional = (code: string) => space.plan.extras?.some((extra) => extra.optional && extra.code === code);
const essence = ({ start, end, persons, package: offer, extras }: Preset) =>
  JSON.stringify([toMillis(start), toMillis(end), persons, offer, extras?.filter(optional).sort()]);
const unchanged = computed(
  () => space.id === order.space_id && selection.request && essence(selection.request) === essence(booked),
);

const { data, error, loading, reload } = useLoad(
  async () =>
    selection.request && unwrap(api.POST('/orders/{id}/change-quote', { ...at(order.id), body: selection.request })),
  [() => JSON.stringify(selection.request), language],
);
const quote = computed(() => (error.value ? undefined : data.value));
const difference = computed(() => {
  if (!quote.value) return undefined;
  const signed = quote.value.difference;
  return { amount: Math.abs(signed), note: signed > 0 ? t.more : signed < 0 ? t.less : t.same };
});

const change = async () =>
  selection.request && unwrap(api.POST('/orders/{id}/change', { ...at(order.id), body: selection.request }));
</script>

<template>
  <SelectionFields :price-error="error" @retry="reload" />
  <section v-if="quote && !unchanged" class="card stack">
    <h2>{{ t.title }}</h2>
    <dl>
      <LineRows :lines="quote.lines" :total="quote.total" />
      <AmountRow :label="t.before" :amount="order.total" />
      <AmountRow
        v-if="quote.deposit !== order.deposit"
        :label="quote.deposit > order.deposit ? t.moreDeposit : t.lessDeposit"
        :amount="Math.abs(quote.deposit - order.deposit)"
      />
    </dl>
  </section>
  <OrderBar
    :shop-id="selection.space.shop_id"
    :label="t.confirm"
    :failure="t.failed"
    :when="selection.when"
    :price="difference"
    :stale="loading"
    :disabled="unchanged"
    :place="change"
    @refused="selection.schedule.reload"
  />
</template>
