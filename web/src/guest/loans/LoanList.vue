<!-- The member's loans in hand, their places in queues, and the loans that are over. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isLoan } from '../../shared/orders';
import { useAction } from '../../shared/useAction';
import { usePages } from '../../shared/usePages';
import BookLine from '../books/BookLine.vue';
import { queueWords, useQueuePlaces } from '../books/useQueuePlaces';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import LoanShortcut from './LoanShortcut.vue';
import { useOpenLoans } from './useOpenLoans';

const t = defineMessages(
  {
    empty: '现在没有在借的书',
    emptyHint: '预约一本，到书柜取走就行。',
    browse: '去找书',
    queues: '排队中',
    past: '借阅记录',
  },
  {
    empty: 'Nothing on loan',
    emptyHint: 'Reserve a book, and pick it up from a cabinet.',
    browse: 'Find a book',
    queues: 'Waiting for',
    past: 'Earlier loans',
  },
);

const { data: open, error, reload } = useOpenLoans();
const places = useQueuePlaces();
const leave = useAction(places.leave);
const ended = usePages(
  (cursor) => unwrap(api.GET('/loans', { params: { query: { open: false, cursor } } })),
  [() => open.value?.length],
);
const past = computed(
  () => ended.data.value?.items.filter(isLoan).filter(({ id }) => !open.value?.some((loan) => loan.id === id)) ?? [],
);
</script>

<template>
  <LoadState v-if="!open" :error="error" @retry="reload" />
  <template v-else>
    <StateMessage
      v-if="open.length === 0 && !places.data.value?.length"
      icon="book"
      :title="t.empty"
      :text="t.emptyHint"
    >
      <VanButton type="primary" to="/books">{{ t.browse }}</VanButton>
    </StateMessage>
    <LoanShortcut v-for="loan in open" :key="loan.id" :loan="loan" />

    <h2 v-if="places.data.value?.length">{{ t.queues }}</h2>
    <article v-for="place in places.data.value" :key="place.id" class="card row">
      <RouterLink class="row grow" :to="`/books/${place.title_id}`">
        <BookLine :book="place" :note="queueWords.place(place.position)" />
      </RouterLink>
      <button class="link" :disabled="leave.busy.value" @click="leave.run(place.id)">{{ queueWords.leave }}</button>
    </article>
    <ErrorNotice :error="leave.error.value ?? places.error.value ?? ended.error.value" />

    <h2 v-if="past.length > 0">{{ t.past }}</h2>
    <LoanShortcut v-for="loan in past" :key="loan.id" :loan="loan" />
    <MoreButton v-if="ended.data.value?.next" :loading="ended.loading.value" @click="ended.showMore" />
  </template>
</template>

<style scoped>
h2 {
  margin-top: 8px;
}

article {
  padding: 12px 16px;
}

.link {
  height: 44px;
  font-size: 14px;
}
</style>
