<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import { orderStateName } from '../../shared/vocabulary';
import { readLoans } from '../../staff/lending/loanItems';
import { useCurrent } from '../../staff/useCurrent';
import { LOAN_STATES } from '../orders/orderWording';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import LendingTabs from './LendingTabs.vue';
import LoanTable from './LoanTable.vue';

const t = defineMessages(
  { empty: '还没有借阅', emptyHint: '会员预约图书后，借阅会出现在这里。', noMatch: '没有这种状态的借阅' },
  {
    empty: 'No loans yet',
    emptyHint: 'When a member reserves a book, the loan appears here.',
    noMatch: 'No loans have this status',
  },
);

const asked = useQueryParam('state');
const state = computed(() => LOAN_STATES.find((one) => one === asked.value));
const options = computed(() => [
  { value: '', label: words.anyStatus },
  ...LOAN_STATES.map((value) => ({ value, label: orderStateName(value) })),
]);
const loans = useCurrent(
  'board',
  usePages((cursor) => readLoans({ cursor, state: state.value }), [state]),
);
</script>

<template>
  <PageHeader :title="words.loans">
    <FilterSelect v-model="asked" :options="options" :label="words.status" />
  </PageHeader>
  <LendingTabs section="loans" />
  <PanelCard flush>
    <PagedList :pages="loans">
      <template #default="{ items }"><LoanTable :loans="items" /></template>
      <template #empty>
        <EmptyState v-if="state" icon="book" :title="t.noMatch" />
        <EmptyState v-else icon="book" :title="t.empty" :hint="t.emptyHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>
