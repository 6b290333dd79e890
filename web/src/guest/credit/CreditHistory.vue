<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { creditEntryName } from '../../shared/lendingWording';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { member } from '../account/member';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import MoreButton from '../ui/MoreButton.vue';
import StatementEntry from '../ui/StatementEntry.vue';
import { formatPoints } from './formatPoints';

defineProps<{ zone: string }>();

const t = defineMessages(
  {
    title: '变动记录',
    empty: '信用分还没有变动过。',
    left: (credit: number) => `${credit} 分`,
  },
  {
    title: 'History',
    empty: 'Your credit has not changed yet.',
    left: (credit) => `Credit ${credit}`,
  },
);

const { data, error, loading, reload, showMore } = usePages(
  (cursor) => unwrap(api.GET('/credit/entries', { params: { query: { cursor, limit: 10 } } })),
  [() => member.value?.credit],
);
</script>

<template>
  <LoadState v-if="!data" :error="error" @retry="reload" />
  <section v-else class="card stack">
    <h2>{{ t.title }}</h2>
    <p v-if="data.items.length === 0" class="muted">{{ t.empty }}</p>
    <ul v-else>
      <StatementEntry
        v-for="(entry, index) in data.items"
        :key="index"
        :name="creditEntryName(entry)"
        :change="formatPoints(entry.change)"
        :gained="entry.change > 0"
        :details="[formatDateTime(entry.at, zone), entry.title, entry.note]"
        :left="t.left(entry.credit)"
        :order-id="entry.order_id"
      />
    </ul>
    <ErrorNotice :error="error" />
    <MoreButton v-if="data.next" :loading="loading" @click="showMore" />
  </section>
</template>
