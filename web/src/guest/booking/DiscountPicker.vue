<script setup lang="ts">
import { computed, ref } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';
import BottomSheet from '../ui/BottomSheet.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LinkRow from '../ui/LinkRow.vue';
import { discountId, NO_DISCOUNT, type Price } from './usePrice';

const { price } = defineProps<{ price: Price }>();

const t = defineMessages(
  {
    title: '优惠券与时长卡',
    usable: (count: number) => `${count} 张可用`,
    saves: (amount: string) => `省 ${amount}`,
    takes: (length: string) => `抵 ${length}`,
    best: '最划算',
    none: '这次不用',
  },
  {
    title: 'Coupons and cards',
    usable: (count) => `${count} available`,
    saves: (amount) => `Saves ${amount}`,
    takes: (length) => `covers ${length}`,
    best: 'best deal',
    none: 'Not this time',
  },
);

const shown = ref(false);
const options = computed(() => price.current?.options ?? []);
const applied = computed(() => price.current?.applied);

const choices = computed(() => [
  ...options.value.map((option, index) => ({
    value: discountId(option),
    text: option.name,
    hint: [
      t.saves(formatPrice(option.saving)),
      option.minutes && t.takes(formatDuration(option.minutes)),
      index === 0 && options.value.length > 1 && t.best,
    ]
      .filter(Boolean)
      .join(' · '),
  })),
  { value: NO_DISCOUNT, text: t.none },
]);

function pick(id?: string): void {
  price.pick(id);
  shown.value = false;
}
</script>

<template>
  <LinkRow v-if="options.length > 0" icon="coupon" :label="applied?.name ?? t.title" @click="shown = true">
    <span class="badge tone-warning">
      {{ applied ? t.saves(formatPrice(applied.saving)) : t.usable(options.length) }}
    </span>
  </LinkRow>
  <BottomSheet :show="shown" :title="t.title" @close="shown = false">
    <ChoiceGroup
      :model-value="applied ? discountId(applied) : NO_DISCOUNT"
      :label="t.title"
      :choices="choices"
      :columns="1"
      @update:model-value="pick"
    />
  </BottomSheet>
</template>
