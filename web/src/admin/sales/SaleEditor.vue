<script setup lang="ts">
import { NCollapse, NCollapseItem, useMessage } from 'naive-ui';
import { computed, reactive, watch } from 'vue';
import { useRouter } from 'vue-router';
import { api, unwrap, type Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { locale } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatTime, HOUR, localDate, toRfc3339, zonedInstant } from '../../shared/time';
import { t as sales } from '../../staff/sales/saleWording';
import { useLiveStocks } from '../../staff/sales/stocks';
import { t as stocks } from '../../staff/sales/stockWording';
import { catalog, hasSales, zoneOf } from '../catalog';
import { useForm } from '../form/form';
import FormError from '../form/FormError.vue';
import FormField from '../form/FormField.vue';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import SaveBar from '../form/SaveBar.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import TimeField from '../form/TimeField.vue';
import { useUnsavedWarning } from '../form/useUnsavedWarning';
import PhotoField from '../goods/PhotoField.vue';
import { byId, choices, idInService, inService } from '../lists';
import ChoiceCards from '../ui/ChoiceCards.vue';
import DayPicker from '../ui/DayPicker.vue';
import LinkButton from '../ui/LinkButton.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useQueryParam } from '../useQueryParam';
import { cardsOf, words } from '../words';
import { candidates, type ItemType } from './saleItems';
import { t } from './salesPageWording';

const router = useRouter();
const message = useMessage();
const { busy, submit } = useForm();
useLiveStocks();

const source = byId(catalog.stocks, useQueryParam('stock').value);
const shopId = idInService(catalog.shops, source?.shop_id);
const onShopClock = (instant: number) => ({
  date: localDate(instant, zoneOf(shopId)),
  time: formatTime(instant, zoneOf(shopId)),
});
const nextHour = Math.floor(now.value / HOUR + 1) * HOUR;

const draft = reactive({
  shop_id: shopId,
  type: (candidates('goods', shopId).length > 0 ? 'goods' : 'other') as ItemType,
  chosen: source?.id ?? null,
  name: source?.name ?? '',
  photo: undefined as string | undefined,
  price: undefined as number | undefined,
  stock: undefined as number | undefined,
  per_member: 1 as number | undefined,
  start: onShopClock(nextHour),
  end: onShopClock(nextHour + 2 * HOUR),
  strategy: 'gate' as Schemas['SaleStrategy'],
});
const { unsaved, markSaved } = useUnsavedWarning(() => draft);

const offered = computed(() => candidates(draft.type, draft.shop_id));
const chosen = computed(() => byId(offered.value, draft.chosen));
const noneToChoose = computed(() =>
  draft.type !== 'other' && offered.value.length === 0 ? t.noneToChoose[draft.type] : undefined,
);
const inStock = computed(() => (chosen.value?.remaining === undefined ? undefined : t.inStock(chosen.value.remaining)));

const zone = computed(() => zoneOf(draft.shop_id));
const zoneName = computed(() => {
  const format = new Intl.DateTimeFormat(locale.value, { timeZone: zone.value, timeZoneName: 'long' });
  return format.formatToParts(nextHour).find(({ type }) => type === 'timeZoneName')?.value ?? zone.value;
});
const instantOf = ({ date, time }: typeof draft.start) => zonedInstant(date, time, zone.value);

watch([() => draft.type, () => draft.shop_id], () => (draft.chosen = null));
// The name follows the choice until the owner writes their own.
watch(
  () => chosen.value?.name,
  (name = '', before = '') => {
    if (draft.name === before) draft.name = name;
  },
);
watch(
  () => draft.start.date,
  (date) => {
    if (draft.end.date < date) draft.end.date = date;
  },
);

async function save(): Promise<void> {
  const { shop_id, name, photo, price = 0, stock = 0, per_member, strategy } = draft;
  const times = { starts_at: toRfc3339(instantOf(draft.start)), ends_at: toRfc3339(instantOf(draft.end)) };
  const body = { shop_id, name, photo, price, stock, per_member, strategy, item: chosen.value?.item, ...times };
  const { id } = await unwrap(api.POST('/admin/sales', { body }));
  hasSales.value = true;
  markSaved();
  message.success(words.saved);
  await router.replace(`/sales/${id}`);
}
</script>

<template>
  <PageHeader :title="t.add" :parent="{ to: '/sales', label: words.sales }" />
  <NeededFirst v-if="!draft.shop_id" missing="shops" />
  <div v-else class="stack narrow">
    <FormError />
    <PanelCard>
      <SelectField
        v-if="inService(catalog.shops).length > 1"
        v-model="draft.shop_id"
        :label="words.shop"
        field="shop_id"
        :options="choices(catalog.shops)"
      />
      <FormField :label="sales.item"><ChoiceCards v-model="draft.type" :options="cardsOf(sales.items)" /></FormField>
      <SelectField
        v-if="draft.type !== 'other'"
        :model-value="chosen?.id ?? null"
        :label="t.choose[draft.type]"
        field="item"
        :options="choices(offered)"
        :disabled="!!noneToChoose"
        :hint="noneToChoose"
        :complaint="noneToChoose"
        :required="!noneToChoose"
        searchable
        @update:model-value="draft.chosen = $event"
      />
      <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
      <div class="fields">
        <MoneyField
          v-model="draft.price"
          :label="sales.price"
          field="price"
          :hint="chosen?.price ? t.usualPrice(formatPrice(chosen.price)) : undefined"
          required
        />
        <NumberField
          v-model="draft.stock"
          :label="sales.stock"
          field="stock"
          :unit="stocks.pieces"
          :min="1"
          :hint="inStock"
          required
        />
        <NumberField
          v-model="draft.per_member"
          :label="stocks.perMember"
          field="per_member"
          :unit="stocks.pieces"
          :min="1"
          required
        />
      </div>
      <PhotoField v-model="draft.photo" :fallback="chosen?.photo" />
    </PanelCard>

    <PanelCard :title="t.when" :hint="t.whenHint(zoneName)">
      <div class="fields">
        <FormField :label="t.startDate"><DayPicker v-model="draft.start.date" :label="t.startDate" /></FormField>
        <TimeField
          v-model="draft.start.time"
          :label="t.startTime"
          field="starts_at"
          :hint="instantOf(draft.start) <= now ? t.startsAtOnce : undefined"
        />
        <FormField :label="t.endDate"><DayPicker v-model="draft.end.date" :label="t.endDate" /></FormField>
        <TimeField v-model="draft.end.time" :label="t.endTime" field="ends_at" />
      </div>
    </PanelCard>

    <PanelCard>
      <NCollapse>
        <NCollapseItem :title="t.advanced">
          <FormField :label="sales.strategy" field="strategy" :hint="t.strategyHint">
            <ChoiceCards v-model="draft.strategy" class="strategies" :options="cardsOf(sales.strategies)" />
          </FormField>
        </NCollapseItem>
      </NCollapse>
    </PanelCard>

    <p class="muted">{{ t.final }}</p>
    <SaveBar :busy="busy" :unsaved="unsaved" @save="submit(save)">
      <LinkButton type="default" to="/sales">{{ words.cancel }}</LinkButton>
    </SaveBar>
  </div>
</template>

<style scoped>
.strategies {
  --narrowest: 280px;
}
</style>
