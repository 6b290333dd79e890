<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { catalog, zoneOf } from '../catalog';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { describeAction, subjectOf } from './actionWording';
import StaffTabs from './StaffTabs.vue';

const t = defineMessages(
  {
    intro: '每一次登录、修改和导出都会记下来，不能删改。',
    everyone: '全部员工',
    headings: ['时间', '员工', '做了什么', '对象', '原因'],
    empty: '还没有操作记录',
  },
  {
    intro: 'Every sign-in, change and export is recorded here, and cannot be altered.',
    everyone: 'Everyone',
    headings: ['When', 'Who', 'What', 'To what', 'Why'],
    empty: 'Nothing has been recorded yet',
  },
);

const staffId = useQueryParam('staff');
const actions = usePages(
  (cursor) =>
    unwrap(api.GET('/admin/staff-actions', { params: { query: { cursor, staff_id: staffId.value || undefined } } })),
  [staffId],
);
</script>

<template>
  <PageHeader :title="words.staff" :intro="t.intro">
    <FilterSelect
      v-model="staffId"
      :options="[
        { value: '', label: t.everyone },
        ...catalog.staff.map(({ id, name }) => ({ value: id, label: name })),
      ]"
      :label="words.staff"
    />
  </PageHeader>
  <StaffTabs />
  <PanelCard flush>
    <PagedList :pages="actions">
      <template #default="{ items }">
        <DataTable
          v-slot="{ row }"
          :headings="t.headings"
          :rows="items.map((action) => ({ ...action, subject: subjectOf(action) }))"
        >
          <td class="figure muted">{{ formatDateTime(row.at, zoneOf()) }}</td>
          <td>{{ row.staff_name }}</td>
          <td>{{ describeAction(row) }}</td>
          <td>
            <RouterLink v-if="row.subject" :to="row.subject.to">{{ row.subject.name }}</RouterLink>
          </td>
          <td class="reason">{{ row.reason }}</td>
        </DataTable>
      </template>
      <template #empty><EmptyState icon="people" :title="t.empty" /></template>
    </PagedList>
  </PanelCard>
</template>

<style scoped>
.reason {
  max-width: 360px;
  overflow-wrap: anywhere;
}
</style>
