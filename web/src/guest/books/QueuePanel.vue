<script setup lang="ts">
import { computed } from 'vue';
import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatDuration } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import { useMemberAction } from '../account/useMemberAction';
import DebtSheet from '../payment/DebtSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import StateMessage from '../ui/StateMessage.vue';
import { toast } from '../ui/toast';
import { VanButton } from '../ui/vant';
import RefusalSheet from './RefusalSheet.vue';
import { queueWords, useQueuePlaces } from './useQueuePlaces';

const { book, rules, refresh } = defineProps<{
  book: Schemas['TitlePage'];
  rules?: Schemas['LendingRules'];
  refresh: () => Promise<void>;
}>();

const t = defineMessages(
  {
    out: '这本书暂时借不到',
    waiting: (count: number) => (count ? `已有 ${count} 人在排队。` : '还没有人排队。'),
    promise: (length: string) => `轮到您时会自动预约，并保留 ${length}，请留意「我的借阅」。`,
    join: '排队等这本书',
    failed: '没有排上队',
    isBack: '这本书刚刚回来了，现在就可以预约。',
  },
  {
    out: 'No cabinet has it right now',
    waiting: (count) => (count ? `${plural(count, 'person is', 'people are')} waiting. ` : 'Nobody is waiting yet. '),
    promise: (length) => `When your turn comes, we hold a copy for ${length} and it shows among your loans.`,
    join: 'Join the queue',
    failed: 'You are not in the queue',
    isBack: 'A copy has just come in, so you can reserve it now.',
  },
);

const places = useQueuePlaces();
const place = computed(() => places.data.value?.find(({ title_id }) => title_id === book.id));
const promise = computed(() => (rules ? t.promise(formatDuration(rules.queue_hold_hours * 60)) : ''));

const { run, busy, error, debtOrderId } = useMemberAction(async () => {
  try {
    await unwrap(api.POST('/queue-places', { body: { title_id: book.id } }));
  } catch (refusal) {
    if (problemOf(refusal)?.code !== 'copy_available') throw refusal;
    toast(t.isBack);
  }
  await Promise.all([places.reload(), refresh()]);
});
const leave = useAction((id: string) => places.leave(id).then(refresh));
</script>

<template>
  <StateMessage v-if="place" icon="people" tone="good" :title="queueWords.place(place.position)" :text="promise">
    <ErrorNotice :error="leave.error.value" />
    <VanButton :loading="leave.busy.value" @click="leave.run(place.id)">{{ queueWords.leave }}</VanButton>
  </StateMessage>
  <StateMessage v-else icon="clock" :title="t.out" :text="t.waiting(book.waiting) + promise">
    <VanButton type="primary" :loading="busy" @click="run">{{ t.join }}</VanButton>
  </StateMessage>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="run" @close="debtOrderId = undefined" />
  <RefusalSheet :title="t.failed" :error="error" @close="error = undefined" />
</template>
