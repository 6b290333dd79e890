<script setup lang="ts">
import { onScopeDispose } from 'vue';
import { api, token, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { onNotice } from '../../shared/push';
import { usePages } from '../../shared/usePages';
import AccountFrame from '../account/AccountFrame.vue';
import BookLine from '../books/BookLine.vue';
import { useLendingRules } from '../loans/useLendingRules';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { standingOf } from './standing';

const t = defineMessages(
  {
    title: '我共享的书',
    empty: '还没有共享过图书',
    emptyHint: '把读完的书放进书柜，让更多人读到它。',
    closed: '目前不接收共享图书。',
    share: '共享一本书',
  },
  {
    title: 'Books you share',
    empty: 'You have not shared a book yet',
    emptyHint: 'Put one that you have finished in a cabinet, for others to read.',
    closed: 'Members’ books are not being taken at present.',
    share: 'Share a book',
  },
);

const { data: rules } = useLendingRules();
const { data, error, loading, reload, showMore } = usePages<Schemas['BookCopy']>(
  async (cursor) =>
    token.value ? unwrap(api.GET('/shared-copies', { params: { query: { cursor } } })) : { items: [] },
  [token],
);
onScopeDispose(onNotice(({ type }) => type === 'shared_copy' && void reload()));
</script>

<template>
  <AccountFrame :title="t.title">
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <template v-else>
      <StateMessage
        v-if="data.items.length === 0"
        icon="book"
        :title="t.empty"
        :text="rules?.sharing === false ? t.closed : t.emptyHint"
      />
      <RouterLink v-for="copy in data.items" :key="copy.id" class="card row" :to="`/shared/${copy.id}`">
        <BookLine :book="copy" :note="copy.cabinet_name ?? undefined" />
        <span class="badge" :class="`tone-${standingOf(copy).tone}`">{{ standingOf(copy).title }}</span>
      </RouterLink>
      <ErrorNotice :error="error" />
      <MoreButton v-if="data.next" :loading="loading" @click="showMore" />
      <VanButton v-if="rules?.sharing" type="primary" to="/share">{{ t.share }}</VanButton>
    </template>
  </AccountFrame>
</template>
