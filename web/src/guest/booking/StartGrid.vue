<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatTime, MINUTE } from '../../shared/time';
import LoadNotice from '../ui/LoadNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import type { Start } from './availability';
import { useSelection } from './useSelection';

const t = defineMessages(
  {
    title: '开始时间',
    now: '现在',
    legend: '灰色为不可订',
    closed: '这一天已不在营业时间内，请换一天。',
    full: '这一天已经订满了，请换一天。',
    cleaning: '这里正在等待打扫，暂时不能马上使用。',
  },
  {
    title: 'Start',
    now: 'Now',
    legend: 'Grey times are not available',
    closed: 'The shop is closed for the day. Please pick another.',
    full: 'This day is fully booked. Please pick another.',
    cleaning: 'This space is waiting to be cleaned, so it cannot be used straight away.',
  },
);

const selection = useSelection();

const awaitsCleaning = computed(() =>
  selection.starts?.some(({ at, taken }) => !taken && at < (selection.schedule.data?.bookableFrom ?? 0)),
);

function isCovered({ at }: Start): boolean {
  const start = selection.start?.at;
  return start !== undefined && start < at && at < start + selection.minutes * MINUTE;
}
</script>

<template>
  <div class="row">
    <h2 class="grow">{{ t.title }}</h2>
    <span v-if="selection.starts?.some((start) => !start.free)" class="muted">{{ t.legend }}</span>
  </div>
  <template v-if="selection.starts">
    <NoticeBox v-if="awaitsCleaning" tone="quiet">{{ t.cleaning }}</NoticeBox>
    <NoticeBox v-if="!selection.starts.some((start) => start.free)" tone="warning" icon="clock">
      {{ selection.starts.some((start) => start.taken) ? t.full : t.closed }}
    </NoticeBox>
    <div v-else class="grid" role="group" :aria-label="t.title">
      <button
        v-for="start in selection.starts"
        :key="start.at"
        class="choice figure"
        :class="{ covered: isCovered(start) }"
        :aria-pressed="start.at === selection.start?.at"
        :disabled="!start.free"
        @click="selection.chooseStart(start)"
      >
        {{ start.isNow ? t.now : formatTime(start.at, selection.zone) }}
      </button>
    </div>
  </template>
  <LoadNotice v-else :error="selection.schedule.error" :rows="6" @retry="selection.schedule.reload" />
</template>

<style scoped>
.grid {
  display: grid;
  grid-template-columns: repeat(6, 1fr);
  gap: 5px;
}

.choice {
  border-radius: 8px;
}

.grid button {
  height: 38px;
  font-size: 13px;
}

.grid .covered {
  border-color: transparent;
  background: var(--green-soft);
  color: var(--green-dark);
}
</style>
