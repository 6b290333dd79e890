<script setup lang="ts">
import { computed, onScopeDispose } from 'vue';
import { messageOf, problemOf } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatCountdown } from '../../shared/time';
import CabinetPicture from '../cabinets/CabinetPicture.vue';
import { VanLoading } from '../ui/vant';
import KeypadKeys from './KeypadKeys.vue';
import KeypadMessage from './KeypadMessage.vue';
import { CODE_LENGTH, useKeypad } from './useKeypad';

const { secret } = defineProps<{ secret: string }>();

const t = defineMessages(
  {
    prompt: '请输入取书码',
    hint: '6 位数字，在手机的订单里',
    wrong: (tries: number) => `取书码不对，还可以试 ${tries} 次`,
    offline: '书柜暂时离线，格口可能打不开',
    unreachable: '网络已断开，正在重新连接…',
    unusable: '键盘暂时不能用',
    locked: { title: '输错次数太多，键盘已锁定', text: '您仍然可以在手机的订单里打开格口。' },
    opening: (cell: number) => `正在打开 ${cell} 号格口…`,
    opened: (cell: number) => `${cell} 号格口已打开`,
    failed: (cell: number) => `抱歉，${cell} 号格口没有打开`,
    next: {
      opening: '请稍等。',
      opened: '请取出图书，再关好柜门。',
      failed: '已通知门店。您可以重新输入取书码再试一次。',
    },
    phone: '门店电话',
    done: '完成',
    back: '返回',
  },
  {
    prompt: 'Enter your pickup code',
    hint: 'Six digits, from the order on your phone',
    wrong: (tries) => `Wrong code. ${plural(tries, 'try', 'tries')} left.`,
    offline: 'This cabinet is offline, so its cells may not open',
    unreachable: 'No connection. Trying again…',
    unusable: 'This keypad cannot be used',
    locked: {
      title: 'Too many wrong codes',
      text: 'The keypad is locked for now. You can still open your cell from your phone.',
    },
    opening: (cell) => `Opening cell ${cell}…`,
    opened: (cell) => `Cell ${cell} is open`,
    failed: (cell) => `Sorry, cell ${cell} did not open`,
    next: {
      opening: 'One moment.',
      opened: 'Take the book, then close the door.',
      failed: 'We have alerted the shop. Enter your code to try again.',
    },
    phone: 'Shop phone',
    done: 'Done',
    back: 'Back',
  },
);

const { view, digits, result, unlock, lockedUntil, busy, error, type, erase, reset } = useKeypad(secret);
const cabinet = computed(() => view.data.value?.cabinet);
/** The server has turned this key down, as opposed to being out of reach. */
const isRefused = computed(() => [403, 422].includes(problemOf(view.error.value)?.status ?? 0));

const warning = computed(() => {
  if (result.value?.tries_left) return { tone: 'bad', text: t.wrong(result.value.tries_left) };
  if (error.value) return { tone: 'bad', text: messageOf(error.value) };
  if (view.error.value) return { tone: 'warning', text: t.unreachable };
  return cabinet.value?.online === false ? { tone: 'warning', text: t.offline } : undefined;
});

function press(event: KeyboardEvent): void {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) type(event.key);
  else if (event.key === 'Backspace') erase();
  else if (event.key === 'Escape') reset();
}
addEventListener('keydown', press);
onScopeDispose(() => removeEventListener('keydown', press));
</script>

<template>
  <KeypadMessage v-if="isRefused" icon="alert" tone="warning" :title="t.unusable" :text="messageOf(view.error.value)" />
  <KeypadMessage v-else-if="!cabinet && view.error.value" icon="wifi" tone="warning" :title="t.unreachable" />
  <VanLoading v-else-if="!cabinet" class="starting" size="3em" />
  <div v-else class="screen">
    <header>{{ cabinet.name }}</header>
    <main v-if="unlock && result?.cell">
      <div class="words" role="status">
        <h1>{{ t[unlock](result.cell) }}</h1>
        <p>{{ t.next[unlock] }}</p>
        <strong v-if="unlock === 'failed' && cabinet.shop.phone">{{ t.phone }} {{ cabinet.shop.phone }}</strong>
        <button v-if="unlock !== 'opening'" class="done" @click="reset">
          {{ unlock === 'opened' ? t.done : t.back }}
        </button>
      </div>
      <div class="picture"><CabinetPicture :cells="cabinet.cells" :lit="result.cell" :unlock="unlock" /></div>
    </main>
    <KeypadMessage v-else-if="lockedUntil" icon="locked" tone="warning" v-bind="t.locked">
      <strong class="countdown figure" role="timer">{{ formatCountdown(lockedUntil) }}</strong>
    </KeypadMessage>
    <main v-else>
      <div class="words">
        <h1>{{ t.prompt }}</h1>
        <output class="digits" :aria-label="t.prompt">
          <span v-for="place in CODE_LENGTH" :key="place" :class="{ next: place === digits.length + 1 }">{{
            digits[place - 1]
          }}</span>
        </output>
        <div class="note" role="alert">
          <p :class="warning && `warning tone-${warning.tone}`">{{ warning?.text ?? t.hint }}</p>
        </div>
      </div>
      <KeypadKeys :disabled="busy" @digit="type" @erase="erase" @clear="reset" />
    </main>
    <footer>
      <template v-if="cabinet.shop.phone && unlock !== 'failed'">{{ t.phone }} {{ cabinet.shop.phone }}</template>
    </footer>
  </div>
</template>

<style scoped>
.starting {
  place-self: center;
}

.screen {
  display: grid;
  grid-template-rows: auto 1fr 1.5em;
}

header {
  padding-right: 6em;
  font-weight: 600;
}

footer {
  color: var(--muted);
  font-size: 0.8em;
  text-align: center;
}

main {
  display: grid;
  place-content: center;
  place-items: center;
  gap: 1em 2em;
}

@media (orientation: landscape) {
  main {
    grid-auto-flow: column;
  }
}

.words {
  display: grid;
  justify-items: center;
  gap: 0.8em;
  width: 20em;
  text-align: center;
}

h1 {
  font-size: 1.6em;
}

.digits {
  display: flex;
  gap: 0.2em;
  font-size: 2em;
  font-weight: 700;
}

.digits span {
  width: 1.4em;
  height: 1.8em;
  border: 2px solid var(--line);
  border-radius: 0.3em;
  background: var(--card);
  line-height: 1.7;
}

.digits .next {
  border-color: var(--green);
}

/* Room for two lines, so that a warning does not move the keys. */
.note {
  min-height: 3.8em;
  color: var(--muted);
}

.warning {
  padding: 0.4em 0.9em;
  border-radius: 0.6em;
  font-weight: 600;
}

.picture {
  width: 15em;
  font-size: 1.25em;
}

.done {
  margin: 0.6em 0;
  padding: 0.8em 3.5em;
  border-radius: 0.7em;
  background: var(--green);
  color: var(--card);
  font-weight: 600;
}

.countdown {
  font-size: 3.2em;
}
</style>
