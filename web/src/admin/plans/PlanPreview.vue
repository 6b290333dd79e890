<script setup lang="ts">
// Prices a trial booking with the unsaved plan. The server does the sums, so they are the ones a guest would get.
import { NAlert } from 'naive-ui';
import { computed, reactive } from 'vue';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { addDays, formatDate, toRfc3339, today, zonedInstant } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { catalog, zoneOf } from '../catalog';
import FormField from '../form/FormField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TimeField from '../form/TimeField.vue';
import { choices, idInService, inService } from '../lists';
import DayPicker from '../ui/DayPicker.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useSettled } from '../useSettled';
import { words } from '../words';
import { toTrialTerms, type PlanDraft } from './planDraft';
import QuoteBreakdown from './QuoteBreakdown.vue';

const props = defineProps<{ draft: PlanDraft; planId?: string }>();

const t = defineMessages(
  {
    title: '价格试算',
    hint: '随修改实时更新，与顾客看到的一致。',
    start: '开始',
    end: '结束',
    persons: '人数',
    package: '套餐',
    extras: '自选服务',
    unnamed: '未命名',
    waiting: '填写每小时价格后，这里会显示算出的金额。',
  },
  {
    title: 'Try a booking',
    hint: 'What a guest would pay, updated as you type.',
    start: 'Start',
    end: 'End',
    persons: 'People',
    package: 'Package',
    extras: 'Chosen extras',
    unnamed: 'Unnamed',
    waiting: 'Fill in the price per hour to see the result here.',
  },
);

const firstUse = catalog.spaces.find((space) => space.rate_plan_id === props.planId);
const shopId = idInService(catalog.shops, firstUse?.shop_id);
const trial = reactive({
  shopId,
  date: today(zoneOf(shopId)),
  from: '14:00',
  to: '17:00',
  persons: 2,
  package: '',
  extras: [] as string[],
});

const plan = computed(() => toTrialTerms(props.draft));
const zone = computed(() => zoneOf(trial.shopId));
const toOption = (row: { code: string; name?: string | null }) => ({ value: row.code, label: row.name || t.unnamed });
const packages = computed(() => (plan.value.packages ?? []).map(toOption));
const extras = computed(() => (plan.value.extras ?? []).filter((extra) => extra.optional).map(toOption));

// A choice lapses when its row is removed from the plan.
const chosenPackage = computed({
  get: () => packages.value.find(({ value }) => value === trial.package)?.value ?? '',
  set: (code) => (trial.package = code),
});
const chosenExtras = computed({
  get: () => trial.extras.filter((code) => extras.value.some(({ value }) => value === code)),
  set: (codes) => (trial.extras = codes),
});

const request = useSettled((): Schemas['PlanPreview'] | null => {
  if (props.draft.hourly === undefined) return null;
  const endDate = trial.to <= trial.from ? addDays(trial.date, 1) : trial.date;
  return {
    plan: plan.value,
    shop_id: trial.shopId || undefined,
    start: toRfc3339(zonedInstant(trial.date, trial.from, zone.value)),
    end: toRfc3339(zonedInstant(endDate, trial.to, zone.value)),
    persons: trial.persons,
    package: chosenPackage.value || undefined,
    extras: chosenExtras.value,
  };
});
const { data: quote, error } = useLoad(
  async () => request.value && unwrap(api.POST('/admin/rate-plans/preview', { body: request.value })),
  [request],
);
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <div class="trial">
      <SelectField
        v-if="inService(catalog.shops).length > 1"
        v-model="trial.shopId"
        class="wide"
        :label="words.shop"
        :options="choices(catalog.shops)"
      />
      <FormField :label="`${words.date} · ${formatDate(trial.date, { weekday: 'short' })}`">
        <DayPicker v-model="trial.date" :label="`${words.date} · ${formatDate(trial.date, { weekday: 'short' })}`" />
      </FormField>
      <NumberField v-model="trial.persons" :label="t.persons" :min="1" placeholder="1" />
      <TimeField v-model="trial.from" :label="t.start" />
      <TimeField v-model="trial.to" :label="t.end" />
      <SelectField
        v-if="packages.length > 0"
        v-model="chosenPackage"
        :label="t.package"
        :options="[{ value: '', label: words.none }, ...packages]"
      />
      <SelectField
        v-if="extras.length > 0"
        v-model="chosenExtras"
        :label="t.extras"
        :options="extras"
        :placeholder="words.none"
      />
    </div>
    <div class="result" aria-live="polite">
      <NAlert v-if="error" type="warning">{{ messageOf(error) }}</NAlert>
      <QuoteBreakdown v-else-if="quote" :quote="quote" :zone="zone" />
      <p v-else class="muted">{{ t.waiting }}</p>
    </div>
  </PanelCard>
</template>

<style scoped>
.trial {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 10px 12px;
}

.wide {
  grid-column: 1 / -1;
}

.result {
  padding-top: 16px;
  border-top: 1px solid var(--line);
}
</style>
