<script setup lang="ts" generic="T extends { id: string; name: string; retired: boolean }">
// The list page of something in the catalog. Its rows open `${path}/${id}`, for those who may.
import { computed } from 'vue';
import type { IconName } from '../../shared/LineIcon.vue';
import { useMayOpen } from '../access';
import { useFirstFew } from '../useFirstFew';
import { words } from '../words';
import DataTable from './DataTable.vue';
import EmptyState from './EmptyState.vue';
import LinkButton from './LinkButton.vue';
import PageHeader from './PageHeader.vue';
import PanelCard from './PanelCard.vue';
import ShowMore from './ShowMore.vue';
import StatusTag from './StatusTag.vue';

const ROWS_AT_A_TIME = 100;

const props = defineProps<{
  title: string;
  intro: string;
  icon: IconName;
  path: string;
  addLabel: string;
  emptyTitle: string;
  headings: string[];
  records: T[];
}>();
defineSlots<{ default(props: { record: T }): unknown; filters?(): unknown; tabs?(): unknown }>();

const { shown, hasMore, showMore } = useFirstFew(() => props.records, ROWS_AT_A_TIME);
const mayOpen = useMayOpen();
const mayAdd = computed(() => mayOpen(`${props.path}/new`));
const link = computed(() => {
  const first = props.records[0];
  return first && mayOpen(`${props.path}/${first.id}`) ? (record: T) => `${props.path}/${record.id}` : undefined;
});
</script>

<template>
  <PageHeader :title="title" :intro="records.length > 0 ? intro : undefined">
    <slot name="filters" />
    <LinkButton v-if="mayAdd && records.length > 0" :to="`${path}/new`">{{ addLabel }}</LinkButton>
  </PageHeader>
  <slot name="tabs" />
  <PanelCard flush>
    <EmptyState v-if="records.length === 0" :icon="icon" :title="emptyTitle" :hint="intro">
      <LinkButton v-if="mayAdd" :to="`${path}/new`">{{ addLabel }}</LinkButton>
    </EmptyState>
    <DataTable v-else v-slot="{ row }" :headings="[words.name, ...headings]" :rows="shown" :link="link">
      <td>
        <span class="row">
          <RouterLink v-if="link" :to="link(row)" class="strong" :class="{ muted: row.retired }">
            {{ row.name }}
          </RouterLink>
          <span v-else class="strong" :class="{ muted: row.retired }">{{ row.name }}</span>
          <StatusTag v-if="row.retired" :label="words.retired" tone="quiet" />
        </span>
      </td>
      <slot :record="row" />
    </DataTable>
    <ShowMore v-if="hasMore" @more="showMore" />
  </PanelCard>
</template>
