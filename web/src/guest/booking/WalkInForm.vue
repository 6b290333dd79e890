<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration, formatEndTime, MINUTE, toRfc3339 } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { describeRounding } from '../orders/terms';
import CallLink from '../ui/CallLink.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import RulesBox from '../ui/RulesBox.vue';
import DiscountPicker from './DiscountPicker.vue';
import { loadWalkIn } from './loadAvailability';
import OrderBar from './OrderBar.vue';
import PartyPicker from './PartyPicker.vue';
import QuoteCard from './QuoteCard.vue';
import { usePrice } from './usePrice';
import { USUAL_MINUTES } from './useSelection';

const { space, zone } = defineProps<{ space: Schemas['Space']; zone: string }>();

const t = defineMessages(
  {
    title: '先预付多久？',
    freeUntil: (time: string) => `可以用到 ${time}`,
    metered: '付款后开始计时，按实际用时结算，没用完的自动退回。',
    reminded: '快用完时会提醒您续时，不续则到点断电。',
    pausable: (length: string) => `中途可以暂停，最多 ${length}，不计费。`,
    when: (length: string) => `现在开始 · 预付 ${length}`,
    prepay: '去预付',
    retry: '重试',
  },
  {
    title: 'Prepay for',
    freeUntil: (time) => `Available until ${time}`,
    metered: 'The meter starts when you pay. What you do not use comes back to you.',
    reminded: 'We ask for more before it runs out. If you add none, the power goes off.',
    pausable: (length) => `You can pause for up to ${length}, free of charge.`,
    when: (length) => `From now · ${length} prepaid`,
    prepay: 'Prepay',
    retry: 'Try again',
  },
);

const persons = ref(1);
const extras = ref<string[]>([]);
const wantedMinutes = ref(USUAL_MINUTES);

const { data: offer, error, reload } = useLoad(() => loadWalkIn(space.id, persons.value), [persons, thisMinute]);
const options = computed(() => offer.value?.options ?? []);
const choices = computed(() =>
  options.value.map(({ minutes, total }) => ({
    value: minutes,
    text: formatDuration(minutes),
    hint: formatPrice(total),
  })),
);
/** The options shrink as the next booking comes nearer, and the choice shrinks with them. */
const minutes = computed(
  () =>
    (options.value.filter((option) => option.minutes <= wantedMinutes.value).pop() ?? options.value[0])?.minutes ?? 0,
);

const party = computed(() => ({ space_id: space.id, persons: persons.value, extras: extras.value }));
const fromNow = (length: number) => toRfc3339(thisMinute.value + length * MINUTE);
const price = usePrice(() =>
  minutes.value ? { ...party.value, start: fromNow(0), end: fromNow(minutes.value) } : undefined,
);

async function walkIn() {
  const discount = await price.discount();
  return unwrap(api.POST('/walk-ins', { body: { ...party.value, ...discount, minutes: minutes.value } }));
}

const catchUp = () => Promise.all([reload(), price.reload()]);
</script>

<template>
  <LoadState v-if="!offer" :error="error" @retry="reload" />
  <template v-else>
    <section class="card stack">
      <div class="row">
        <h2 class="grow">{{ t.title }}</h2>
        <span class="muted">{{ t.freeUntil(formatEndTime(thisMinute, fromNow(offer.free_minutes), zone)) }}</span>
      </div>
      <ChoiceGroup
        :model-value="minutes"
        :label="t.title"
        :choices="choices"
        :columns="Math.min(choices.length, 4)"
        @update:model-value="wantedMinutes = $event ?? minutes"
      />
      <RulesBox
        :rules="[
          ['refund', t.metered],
          ['clock', describeRounding(space.plan)],
          ['bell', t.reminded],
          ['pause', offer.pause_minutes ? t.pausable(formatDuration(offer.pause_minutes)) : ''],
        ]"
      />
    </section>
    <ErrorNotice :error="error ?? price.error">
      <button class="link" @click="catchUp">{{ t.retry }}</button>
    </ErrorNotice>
    <PartyPicker v-model:persons="persons" v-model:extras="extras" :space="space" />
    <DiscountPicker :price="price" />
    <QuoteCard v-if="price.current" :quote="price.current.quote" :zone="zone" :minutes="minutes" />
    <CallLink class="muted centred" />
    <OrderBar
      :shop-id="space.shop_id"
      :label="t.prepay"
      :when="t.when(formatDuration(minutes))"
      :price="price.toPay"
      :stale="price.loading"
      :place="walkIn"
      @refused="catchUp"
    />
  </template>
</template>
