<!-- Pauses a walk-in, or resumes it while it is paused. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatDuration, formatTime, toMillis } from '../../shared/time';
import type { OrderProps } from '../orders/orderProps';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    offer: (length: string, end: string) =>
      `暂停期间断电、不计费，位置仍为您保留到 ${end}。本次还可以暂停 ${length}，用完会自动继续。`,
    paused: (time: string) => `已暂停计费并断电，${time} 会自动继续。`,
    pausedToEnd: '已暂停计费并断电。',
    pause: '暂停计时',
    resume: '继续计时',
  },
  {
    offer: (length, end) =>
      `The power and the meter stop, and the space stays yours until ${end}. You have ${length} of pause left; then it resumes by itself.`,
    paused: (time) => `The meter and the power are off. They come back on by themselves at ${time}.`,
    pausedToEnd: 'The meter and the power are off.',
    pause: 'Pause the meter',
    resume: 'Resume',
  },
);

const text = computed(() => {
  const { paused_at, pause_left_seconds, end, shop } = order;
  if (!paused_at) return t.offer(formatDuration(Math.ceil(pause_left_seconds / 60)), formatTime(end, shop.timezone));
  const resumesAt = toMillis(paused_at) + pause_left_seconds * 1000;
  return resumesAt < toMillis(end) ? t.paused(formatTime(resumesAt, shop.timezone)) : t.pausedToEnd;
});

async function toggle(): Promise<void> {
  await unwrap(api.POST(order.paused_at ? '/orders/{id}/resume' : '/orders/{id}/pause', at(order.id)));
  emit('done');
  await refresh();
}
</script>

<template>
  <SubmitForm :label="order.paused_at ? t.resume : t.pause" :act="toggle">
    <p>{{ text }}</p>
  </SubmitForm>
</template>
