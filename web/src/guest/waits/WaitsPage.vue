<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatSpan } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import AccountFrame from '../account/AccountFrame.vue';
import { bookingLink } from '../booking/preset';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { useWaits } from './useWaits';

const t = defineMessages(
  {
    title: '我的候补',
    intro: '时段空出来时，这里和首页都会提醒您，先订先得。',
    waiting: '候补中',
    free: '空出来了',
    book: '去预订',
    leave: '取消候补',
    empty: '没有在候补的时段',
    emptyHint: '想要的时间被订了，可以在预订页排队候补。',
    find: '找找别的空位',
  },
  {
    title: 'Waiting list',
    intro: 'When a time comes free it shows here and on the home page. The first to book gets it.',
    waiting: 'Waiting',
    free: 'Now free',
    book: 'Book it',
    leave: 'Stop waiting',
    empty: 'You are not waiting for anything',
    emptyHint: 'If the time you want is taken, you can join the list from the booking page.',
    find: 'Find a free space',
  },
);

const { data: waits, error, reload } = useWaits();

const leave = useAction(async (id: string) => {
  await unwrap(api.DELETE('/waits/{id}', at(id)));
  await reload();
});
</script>

<template>
  <AccountFrame :title="t.title">
    <LoadState v-if="!waits" :error="error" @retry="reload" />
    <StateMessage v-else-if="waits.length === 0" icon="bell" :title="t.empty" :text="t.emptyHint">
      <VanButton type="primary" to="/find">{{ t.find }}</VanButton>
    </StateMessage>
    <template v-else>
      <p class="muted">{{ t.intro }}</p>
      <ErrorNotice :error="leave.error.value" />
      <article v-for="wait in waits" :key="wait.id" class="card stack">
        <div>
          <div class="row">
            <h2 class="grow">{{ wait.space_name }}</h2>
            <span class="badge" :class="wait.available ? 'tone-good' : 'tone-quiet'">
              {{ wait.available ? t.free : t.waiting }}
            </span>
          </div>
          <p class="muted">{{ wait.shop.name }} · {{ formatSpan(wait.start, wait.end, wait.shop.timezone) }}</p>
        </div>
        <div class="row">
          <VanButton class="grow" :disabled="leave.busy.value" @click="leave.run(wait.id)">{{ t.leave }}</VanButton>
          <VanButton v-if="wait.available" class="grow" type="primary" :to="bookingLink(wait.space_id, wait)">
            {{ t.book }}
          </VanButton>
        </div>
      </article>
    </template>
  </AccountFrame>
</template>
