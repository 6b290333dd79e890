<!-- More time in one tap. The order then holds it until it is paid. The slot introduces the options. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration, formatEndTime } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import type { OrderProps } from '../orders/orderProps';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadNotice from '../ui/LoadNotice.vue';

const { order, refresh } = defineProps<OrderProps>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    label: '续多久',
    until: (time: string) => `到 ${time}`,
    none: '后面的时间已被预订或不在营业时间内，无法续时。',
    replaces: '续时从原定结束时间算起，续上的时间不再收超时费。',
  },
  {
    label: 'How much longer',
    until: (time) => `to ${time}`,
    none: 'You cannot stay longer: the time after yours is booked, or the shop is closed.',
    replaces: 'Extra time counts from your booked end, in place of overtime.',
  },
);

const { data, error, reload } = useLoad(
  () => unwrap(api.GET('/orders/{id}/extensions', at(order.id))),
  [thisMinute, () => order.end],
);

const choices = computed(() =>
  data.value?.options.map(({ minutes, end, amount }) => ({
    value: minutes,
    text: `+${formatDuration(minutes)} · ${formatPrice(amount)}`,
    hint: t.until(formatEndTime(order.start, end, order.shop.timezone)),
  })),
);

const extend = useAction(async (minutes: number) => {
  await unwrap(api.POST('/orders/{id}/extend', { ...at(order.id), body: { minutes } })).catch((refusal: unknown) => {
    void reload();
    throw refusal;
  });
  emit('done');
  await refresh();
  scrollTo({ top: 0 });
});
</script>

<template>
  <LoadNotice v-if="!choices" :error="error" @retry="reload" />
  <p v-else-if="choices.length === 0" class="muted">{{ t.none }}</p>
  <template v-else>
    <slot />
    <ChoiceGroup
      :model-value="0"
      :label="t.label"
      :choices="choices"
      :columns="Math.min(choices.length, 2)"
      :disabled="extend.busy.value"
      @update:model-value="$event && extend.run($event)"
    />
    <p v-if="order.state === 'overtime'" class="muted">{{ t.replaces }}</p>
  </template>
  <ErrorNotice :error="extend.error.value" />
</template>
