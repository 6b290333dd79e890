<script setup lang="ts">
import { formatMoney } from '../../shared/money';
import { formatDay, localDate } from '../../shared/time';
import { t } from '../../staff/members/memberWording';
import { useMembers } from '../../staff/members/useMember';
import { useSearch } from '../../staff/useSearch';
import { zoneOf } from '../catalog';
import { formatPhone } from '../orders/orderWording';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SearchInput from '../ui/SearchInput.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';

const { typed, search } = useSearch();
const members = useMembers(search);
</script>

<template>
  <PageHeader :title="words.members">
    <SearchInput v-model="typed" :label="t.search" />
  </PageHeader>
  <PanelCard flush>
    <PagedList :pages="members">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="[t.member, t.balance, t.cash, t.bonus, t.joined]"
          :rows="items"
          :link="(member) => `/members/${member.id}`"
        >
          <td>
            <span class="row">
              <RouterLink :to="`/members/${row.id}`" class="strong figure">{{ formatPhone(row.phone) }}</RouterLink>
              {{ row.name }}
              <StatusTag v-if="row.banned" :label="t.banned" tone="bad" />
            </span>
          </td>
          <td class="figure">{{ formatMoney(row.balance) }}</td>
          <td class="figure muted">{{ formatMoney(row.cash) }}</td>
          <td class="figure muted">{{ formatMoney(row.bonus) }}</td>
          <td>{{ formatDay(localDate(row.created_at, zoneOf()), zoneOf()) }}</td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState v-if="search" icon="search" :title="t.noMatch" />
        <EmptyState v-else icon="person" :title="t.empty" :hint="t.emptyHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>
