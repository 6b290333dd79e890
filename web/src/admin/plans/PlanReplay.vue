<script setup lang="ts">
// Prices last month's bookings again with the unsaved plan.
import { NAlert, NButton } from 'naive-ui';
import { computed, ref, shallowRef } from 'vue';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatDate } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { catalog } from '../catalog';
import { dailyBars } from '../charts/chartOptions';
import ChartView from '../charts/ChartView.vue';
import SelectField from '../form/SelectField.vue';
import { byId } from '../lists';
import FigureTile from '../ui/FigureTile.vue';
import PanelCard from '../ui/PanelCard.vue';
import { toTrialTerms, type PlanDraft } from './planDraft';

const props = defineProps<{ draft: PlanDraft; planId?: string }>();

const t = defineMessages(
  {
    title: '用上月的预订试一试',
    hint: '假设顾客照常预订，算算这个方案能收多少。两边都不计优惠和退款，也不会改动任何订单。',
    source: '用哪些预订',
    ofPlan: (name: string) => `按“${name}”计费的`,
    ofShop: (name: string) => `${name}的全部`,
    run: '重算上月',
    outdated: '内容改过了，请再算一次。',
    none: (month: string) => `${month}没有这样的预订，可以换一批试试。`,
    actual: '原来的价格',
    replayed: '按这个方案',
    difference: '相差',
    bookings: (count: number, month: string) => `${month}，${count} 笔预订`,
    changed: (dearer: number, cheaper: number) => `${dearer} 笔变贵，${cheaper} 笔变便宜`,
  },
  {
    title: 'Try it on last month',
    hint: 'What this plan would have earned, had guests booked as they did, before discounts and refunds. No order is changed.',
    source: 'Which bookings',
    ofPlan: (name) => `Those priced by “${name}”`,
    ofShop: (name) => `All at ${name}`,
    run: 'Replay last month',
    outdated: 'You have changed something since. Replay it again.',
    none: (month) => `There were no such bookings in ${month}. Try others.`,
    actual: 'As they were priced',
    replayed: 'Under this plan',
    difference: 'Difference',
    bookings: (count, month) => `${plural(count, 'booking')} in ${month}`,
    changed: (dearer, cheaper) => `${dearer} dearer, ${cheaper} cheaper`,
  },
);

const sources = computed(() => [
  ...catalog.plans.map(({ id, name }) => ({ value: `plan ${id}`, label: t.ofPlan(name), of: { rate_plan_id: id } })),
  ...catalog.shops.map(({ id, name }) => ({ value: `shop ${id}`, label: t.ofShop(name), of: { shop_id: id } })),
]);
const source = ref(`plan ${(byId(catalog.plans, props.planId) ?? catalog.plans[0])?.id}`);
const request = computed(() => ({
  plan: toTrialTerms(props.draft),
  ...sources.value.find(({ value }) => value === source.value)?.of,
}));

const replay = shallowRef<Schemas['Replay']>();
const replayedRequest = ref('');
const { busy, error, run } = useAction(async () => {
  const body = request.value;
  const asked = JSON.stringify(body);
  replay.value = await unwrap(api.POST('/admin/rate-plans/replay', { body }));
  replayedRequest.value = asked;
});

const outdated = computed(() => replayedRequest.value !== JSON.stringify(request.value));
const monthOf = ({ from }: Schemas['Replay']) => formatDate(from, { year: 'numeric', month: 'long' });
const signed = (amount: number) => (amount > 0 ? '+' : '') + formatMoney(amount);

function chartOf({ days }: Schemas['Replay']) {
  const series = (['actual', 'replayed'] as const).map((key) => ({ name: t[key], data: days.map((day) => day[key]) }));
  return dailyBars(
    days.map(({ date }) => date),
    series,
  );
}
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <div class="ask">
      <SelectField v-model="source" :label="t.source" :options="sources" />
      <NButton :loading="busy" :disabled="draft.hourly === undefined" @click="run">{{ t.run }}</NButton>
    </div>
    <NAlert v-if="error" type="error">{{ messageOf(error) }}</NAlert>
    <template v-else-if="replay">
      <NAlert v-if="outdated" type="warning">{{ t.outdated }}</NAlert>
      <p v-if="replay.bookings === 0" class="muted">{{ t.none(monthOf(replay)) }}</p>
      <div v-else class="stack" :class="{ outdated }">
        <div class="fields">
          <FigureTile
            :label="t.actual"
            :value="formatMoney(replay.actual)"
            :note="t.bookings(replay.bookings, monthOf(replay))"
          />
          <FigureTile :label="t.replayed" :value="formatMoney(replay.replayed)" />
          <FigureTile
            :label="t.difference"
            :value="signed(replay.replayed - replay.actual)"
            :note="t.changed(replay.dearer, replay.cheaper)"
          />
        </div>
        <ChartView :label="t.title" :option="chartOf(replay)" :height="220" />
      </div>
    </template>
  </PanelCard>
</template>

<style scoped>
.ask {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: end;
  gap: 16px;
}

.outdated {
  color: var(--muted);
  filter: grayscale(1);
}
</style>
