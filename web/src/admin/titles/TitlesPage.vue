<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { usePages } from '../../shared/usePages';
import { useSearch } from '../../staff/useSearch';
import LendingTabs from '../loans/LendingTabs.vue';
import { can } from '../session';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SearchInput from '../ui/SearchInput.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import BookCover from './BookCover.vue';
import { t, titleStatuses } from './titleWording';

const { typed, search } = useSearch();
const titles = usePages(
  (cursor) => unwrap(api.GET('/admin/titles', { params: { query: { cursor, q: search.value || undefined } } })),
  [search],
);
</script>

<template>
  <PageHeader :title="words.titles">
    <SearchInput v-model="typed" :label="t.search" />
    <LinkButton v-if="can('operate')" to="/titles/new">{{ t.add }}</LinkButton>
  </PageHeader>
  <LendingTabs section="titles" />
  <PanelCard flush>
    <PagedList :pages="titles">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[t.title, 'ISBN', t.price, t.available, t.waiting]"
          :rows="items"
          :link="(title) => `/titles/${title.id}`"
          compact
        >
          <td>
            <div class="book">
              <BookCover :cover="row.cover" />
              <div>
                <RouterLink :to="`/titles/${row.id}`" class="strong">{{ row.title }}</RouterLink>
                <p class="muted small">{{ row.author }}</p>
              </div>
              <StatusTag v-for="status in titleStatuses(row)" :key="status.label" v-bind="status" />
            </div>
          </td>
          <td class="figure muted">{{ row.isbn ?? '—' }}</td>
          <td class="figure">{{ row.price ? formatMoney(row.price) : '—' }}</td>
          <td class="figure">{{ t.availableOf(row.available, row.copies) }}</td>
          <td class="figure">{{ row.waiting ? t.people(row.waiting) : '—' }}</td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState v-if="search" icon="search" :title="t.noMatch" />
        <EmptyState v-else icon="book" :title="t.empty" :hint="t.emptyHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>

<style scoped>
.book {
  display: flex;
  align-items: center;
  gap: 12px;
}
</style>
