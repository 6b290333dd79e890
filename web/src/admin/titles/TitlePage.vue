<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { usePages } from '../../shared/usePages';
import { readLoans } from '../../staff/lending/loanItems';
import { useCurrent } from '../../staff/useCurrent';
import { t as devices } from '../devices/deviceWording';
import LoanTable from '../loans/LoanTable.vue';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import BookCover from './BookCover.vue';
import CopyRow from './CopyRow.vue';
import { t, titleStatuses } from './titleWording';

const props = defineProps<{ record: Schemas['TitleCard'] }>();
const title_id = props.record.id;

const copies = useCurrent(
  'board',
  usePages((cursor) => unwrap(api.GET('/admin/copies', { params: { query: { cursor, title_id } } }))),
);
const loans = useCurrent(
  'board',
  usePages((cursor) => readLoans({ cursor, title_id, open: true })),
);
</script>

<template>
  <PageHeader
    :title="record.title"
    :intro="record.author ?? undefined"
    :parent="{ to: '/titles', label: words.titles }"
  >
    <template #status
      ><StatusTag v-for="status in titleStatuses(record)" :key="status.label" v-bind="status"
    /></template>
    <LinkButton v-if="can('operate')" type="default" :to="`/titles/${record.id}/edit`">{{ devices.edit }}</LinkButton>
  </PageHeader>
  <div class="with-aside">
    <div class="stack">
      <PanelCard :title="t.copies" flush>
        <PagedList :pages="copies">
          <template #default="{ items }"><CopyRow v-for="copy in items" :key="copy.id" :copy="copy" /></template>
          <template #empty><EmptyState icon="book" :title="t.noCopies" :hint="t.noCopiesHint" /></template>
        </PagedList>
      </PanelCard>
      <PanelCard v-if="loans.data.value?.items.length" :title="t.openLoans" flush>
        <PagedList v-slot="{ items }" :pages="loans"><LoanTable :loans="items" /></PagedList>
      </PanelCard>
    </div>
    <PanelCard>
      <BookCover v-if="record.cover" :cover="record.cover" :alt="t.cover" :width="120" />
      <dl class="facts">
        <dt>ISBN</dt>
        <dd>{{ record.isbn ?? words.none }}</dd>
        <dt>{{ t.price }}</dt>
        <dd>{{ record.price ? formatMoney(record.price) : words.none }}</dd>
        <dt>{{ t.available }}</dt>
        <dd>{{ t.availableOf(record.available, record.copies) }}</dd>
        <dt>{{ t.waiting }}</dt>
        <dd>{{ t.people(record.waiting) }}</dd>
      </dl>
    </PanelCard>
  </div>
</template>
