<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatMoment, formatTime, toMillis } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import { hasVisit } from '../orders/status';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import DoorButton from './DoorButton.vue';
import UnlockFailed from './UnlockFailed.vue';
import { useUnlock } from './useUnlock';

const props = defineProps<OrderProps>();

const t = defineMessages(
  {
    open: '开门',
    again: '再试一次',
    unlocked: '已开锁',
    start: '开始使用',
    street: '打开大门',
    tooEarly: (time: string) => `${time} 起可以使用`,
    idle: '到门口再点，使用期间可随时开门',
    idleWithoutLock: '到店后点一下，即可通电使用',
    started: '已开始，祝您使用愉快',
    opening: '正在开门，请稍候…',
    opened: '门已打开，请推门进入',
    streetOpened: '大门已打开',
    streetUntil: (time: string) => `${time} 前仍可打开大门`,
  },
  {
    open: 'Open door',
    again: 'Try again',
    unlocked: 'Unlocked',
    start: 'Start',
    street: 'Open the street door',
    tooEarly: (time) => `You can get in from ${time}`,
    idle: 'Tap at the door, as often as you need',
    idleWithoutLock: 'Tap when you arrive, and the power comes on',
    started: 'You have started. Enjoy your visit.',
    opening: 'Opening, one moment…',
    opened: 'Push the door and go in',
    streetOpened: 'The street door is unlocked.',
    streetUntil: (time) => `The street door still opens until ${time}`,
  },
);

const { open, error, room, street } = useUnlock(props);

const visiting = computed(() => hasVisit(props.order));
const tooEarly = computed(() => visiting.value && now.value < toMillis(props.order.opens_at));
const label = computed(() => {
  if (!props.order.has_lock) return t.start;
  return { idle: t.open, opening: t.open, opened: t.unlocked, failed: t.again }[room.value];
});

const status = computed(() => {
  const { has_lock, opens_at, street_door_until, shop } = props.order;
  if (room.value === 'opening' || street.value === 'opening') return t.opening;
  if (street.value === 'opened') return t.streetOpened;
  if (!visiting.value) return street_door_until && t.streetUntil(formatTime(street_door_until, shop.timezone));
  if (tooEarly.value) return t.tooEarly(formatMoment(opens_at, shop.timezone));
  if (!has_lock) return props.order.entered_at ? undefined : t.idleWithoutLock;
  return room.value === 'opened' ? t.opened : room.value === 'idle' ? t.idle : undefined;
});
</script>

<template>
  <section class="stack">
    <template v-if="visiting">
      <NoticeBox v-if="!order.has_lock && order.entered_at" tone="good" icon="power">{{ t.started }}</NoticeBox>
      <DoorButton
        v-else
        :state="room"
        :label="label"
        :has-lock="order.has_lock"
        :disabled="tooEarly"
        @click="open('room')"
      />
    </template>
    <p v-if="status" class="centred" role="status">{{ status }}</p>
    <ErrorNotice :error="error" />
    <UnlockFailed
      v-if="room === 'failed' || street === 'failed' || order.locked_out"
      :order="order"
      :refresh="refresh"
    />
    <VanButton
      v-if="order.has_street_door"
      :disabled="tooEarly"
      :loading="street === 'opening'"
      @click="open('street')"
    >
      {{ t.street }}
    </VanButton>
  </section>
</template>

<style scoped>
p {
  color: var(--muted);
}
</style>
