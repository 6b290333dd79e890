<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking } from '../../shared/orders';
import { formatHourly } from '../../shared/quoteWording';
import { formatSpan } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import SignInPrompt from '../account/SignInPrompt.vue';
import type { Preset } from '../booking/preset';
import { loadOrder } from '../orders/loadOrder';
import { loadSpaces } from '../shops/loadShop';
import CallLink from '../ui/CallLink.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import ChangeForm from './ChangeForm.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  {
    title: '改时间或换房间',
    current: '现在的预订：',
    kept: '改好之前，原来的时段一直为您保留。',
    room: '房间',
    fixed: '这个订单不能再改了',
    fixedHint: '只有已付款、还没开始的预订可以改。',
  },
  {
    title: 'Change time or room',
    current: 'You have: ',
    kept: 'It stays yours until the change is made.',
    room: 'Room',
    fixed: 'This order cannot be changed',
    fixedHint: 'A paid booking can be changed until it starts.',
  },
);

const { data, error, reload } = useLoad(async () => {
  if (!token.value) return undefined;
  const order = await loadOrder(id);
  return { booking: isBooking(order) && order.can_change ? order : undefined, spaces: await loadSpaces(order.shop_id) };
}, [token]);

const booking = computed(() => data.value?.booking);
const spaces = computed(() => data.value?.spaces ?? []);
const choices = computed(() =>
  spaces.value.map(({ id, name, plan }) => ({ value: id, text: name, hint: formatHourly(plan.hourly) })),
);

const chosenId = ref<string>();
const space = computed(
  () => spaces.value.find(({ id }) => id === (chosenId.value ?? booking.value?.space_id)) ?? spaces.value[0],
);
/** Carries the time and the party from one room's form to the next. */
const draft = shallowRef<Preset>();
</script>

<template>
  <PageFrame :back="`/orders/${id}`" :title="t.title">
    <SignInPrompt v-if="!token" />
    <LoadState v-else-if="!data" :error="error" @retry="reload" />
    <StateMessage v-else-if="!booking || !space" icon="clock" :title="t.fixed" :text="t.fixedHint">
      <CallLink />
    </StateMessage>
    <template v-else>
      <NoticeBox tone="good" icon="swap">
        <strong>
          {{ t.current }}{{ booking.space_name }} · {{ formatSpan(booking.start, booking.end, booking.shop.timezone) }}
        </strong>
        <p>{{ t.kept }}</p>
      </NoticeBox>
      <section v-if="spaces.length > 1" class="card stack">
        <h2>{{ t.room }}</h2>
        <ChoiceGroup
          :model-value="space.id"
          :label="t.room"
          :choices="choices"
          @update:model-value="chosenId = $event"
        />
      </section>
      <ChangeForm :key="space.id" v-model:draft="draft" :order="booking" :space="space" />
    </template>
  </PageFrame>
</template>
