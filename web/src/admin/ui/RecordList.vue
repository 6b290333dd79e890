<script setup lang="ts" generic="T extends { id: string; name: string; retired: boolean }">
// The list page of shops, spaces, rate plans or devices. Its rows open `${path}/${id}`.
import type { IconName } from '../../shared/LineIcon.vue';
import { words } from '../words';
import DataTable from './DataTable.vue';
import EmptyState from './EmptyState.vue';
import LinkButton from './LinkButton.vue';
import PageHeader from './PageHeader.vue';
import PanelCard from './PanelCard.vue';
import StatusTag from './StatusTag.vue';

defineProps<{
  title: string;
  intro: string;
  icon: IconName;
  path: string;
  addLabel: string;
  emptyTitle: string;
  headings: string[];
  records: T[];
}>();
defineSlots<{ default(props: { record: T }): unknown; filters?(): unknown }>();
</script>

<template>
  <PageHeader :title="title" :intro="records.length > 0 ? intro : undefined">
    <slot name="filters" />
    <LinkButton v-if="records.length > 0" :to="`${path}/new`">{{ addLabel }}</LinkButton>
  </PageHeader>
  <PanelCard flush>
    <EmptyState v-if="records.length === 0" :icon="icon" :title="emptyTitle" :hint="intro">
      <LinkButton :to="`${path}/new`">{{ addLabel }}</LinkButton>
    </EmptyState>
    <DataTable
      v-else
      v-slot="{ row }"
      :headings="[words.name, ...headings]"
      :rows="records"
      :link="(record) => `${path}/${record.id}`"
    >
      <td>
        <span class="row">
          <RouterLink :to="`${path}/${row.id}`" class="strong" :class="{ muted: row.retired }">
            {{ row.name }}
          </RouterLink>
          <StatusTag v-if="row.retired" :label="words.retired" tone="quiet" />
        </span>
      </td>
      <slot :record="row" />
    </DataTable>
  </PanelCard>
</template>
