<script setup lang="ts">
import { computed, watch } from 'vue';
import { problemOf } from '../../shared/api';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatMoment, formatTime, toMillis } from '../../shared/time';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { lazyPart } from '../ui/lazyPart';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import DoorButton from './DoorButton.vue';
import KeypadCode from './KeypadCode.vue';
import type { DoorProps } from './openDoor';
import UnlockFailed from './UnlockFailed.vue';
import { useKeypadCode } from './useKeypadCode';
import { useUnlock } from './useUnlock';

const DoorCheckSheet = lazyPart(() => import('../identity/DoorCheckSheet.vue'));

/** `compact` makes the door an ordinary button, for when it is not the main thing to do. */
const props = defineProps<DoorProps & { streetOnly: boolean; compact?: boolean }>();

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
    useCode: '改用密码开门',
    endsFreeCancellation: '查看密码后不能再免费取消',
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
    useCode: 'Use a keypad code instead',
    endsFreeCancellation: 'Seeing the code ends free cancellation',
    streetOpened: 'The street door is unlocked.',
    streetUntil: (time) => `The street door still opens until ${time}`,
  },
);

const { open, error: unlockError, room, street } = useUnlock(props);
const { code, offered, show: showCode } = useKeypadCode(props);

const error = computed(() => unlockError.value ?? showCode.error.value);
const clearError = () => (unlockError.value = showCode.error.value = undefined);
watch([room, street], (states) => states.includes('opening') && (showCode.error.value = undefined));

const failed = computed(() => room.value === 'failed' || street.value === 'failed' || props.access.locked_out);
/** The code is then the way in, and trying again comes second. */
const codeComesFirst = computed(() => Boolean(failed.value && code.value));

const needsCheck = computed(() =>
  ['real_name_required', 'face_check_required'].includes(problemOf(error.value)?.code ?? ''),
);
const tooEarly = computed(() => !props.access.finished_at && now.value < toMillis(props.access.opens_at));
const label = computed(() => {
  if (!props.access.has_lock) return t.start;
  return { idle: t.open, opening: t.open, opened: t.unlocked, failed: t.again }[room.value];
});

/** A table has nothing to open once it has been started. */
const started = computed(() => !props.access.has_lock && Boolean(props.access.entered_at));

const status = computed(() => {
  const { has_lock, opens_at, street_door_until, shop } = props.access;
  if (room.value === 'opening' || street.value === 'opening') return t.opening;
  if (street.value === 'opened') return t.streetOpened;
  if (tooEarly.value) return t.tooEarly(formatMoment(opens_at, shop.timezone));
  if (props.streetOnly) return street_door_until && t.streetUntil(formatTime(street_door_until, shop.timezone));
  if (!has_lock) return started.value || props.compact ? undefined : t.idleWithoutLock;
  return room.value === 'opened' ? t.opened : room.value === 'idle' && !props.compact ? t.idle : undefined;
});
</script>

<template>
  <section class="stack" :class="{ card: !compact && !started }">
    <template v-if="!streetOnly && !codeComesFirst">
      <NoticeBox v-if="started && !compact" tone="good" icon="power">{{ t.started }}</NoticeBox>
      <VanButton
        v-else-if="compact && !started"
        :disabled="tooEarly"
        :loading="room === 'opening'"
        @click="open('room')"
      >
        {{ label }}
      </VanButton>
      <DoorButton
        v-else-if="!started"
        :state="room"
        :label="label"
        :has-lock="access.has_lock"
        :disabled="tooEarly"
        @click="open('room')"
      />
    </template>
    <p v-if="status && !codeComesFirst" class="centred" role="status">{{ status }}</p>
    <DoorCheckSheet v-if="needsCheck" :doorway="doorway" @close="clearError" />
    <ErrorNotice v-else :error="error" />
    <UnlockFailed v-if="failed" :access="access" :has-code="codeComesFirst">
      <template v-if="code">
        <KeypadCode :kept="code" />
        <p v-if="status" class="centred" role="status">{{ status }}</p>
        <VanButton v-if="!streetOnly && !started" :loading="room === 'opening'" @click="open('room')">{{
          label
        }}</VanButton>
      </template>
    </UnlockFailed>
    <KeypadCode v-else-if="code" :kept="code" />
    <VanButton
      v-if="access.has_street_door"
      :disabled="tooEarly"
      :loading="street === 'opening'"
      @click="open('street')"
    >
      {{ t.street }}
    </VanButton>
    <slot v-if="failed" />
    <div v-if="offered && !tooEarly" class="centred">
      <button class="link" :disabled="showCode.busy.value" @click="showCode.run(offered)">{{ t.useCode }}</button>
      <p v-if="!failed && !code && !access.entered_at" class="small">{{ t.endsFreeCancellation }}</p>
    </div>
  </section>
</template>

<style scoped>
section:empty {
  display: none;
}

p {
  color: var(--muted);
}

.small {
  font-size: 13px;
}
</style>
