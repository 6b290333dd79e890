<script setup lang="ts">
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { can } from '../../admin/session';
import { useQueryParam } from '../../admin/useQueryParam';
import { words } from '../../admin/words';
import LinkRow from '../../guest/ui/LinkRow.vue';
import { t } from '../../staff/cleaning/cleaningWording';
import { taskItem, useTasks } from '../../staff/cleaning/taskItems';
import ItemList from '../ui/ItemList.vue';
import PageFrame from '../ui/PageFrame.vue';
import ViewChoice from '../ui/ViewChoice.vue';
import { takeUp } from './cleanerActions';

const router = useRouter();
const view = useQueryParam('view');
const views = computed(() => ({ '': t.views[''], submitted: t.views.submitted, all: t.views.all }));

const tasks = useTasks(
  () => view.value,
  () => '',
  (task) => {
    const item = taskItem(task);
    return { ...item, actions: [...takeUp(task, router), ...item.actions] };
  },
);
</script>

<template>
  <PageFrame :title="words.cleaning">
    <LinkRow v-if="can('view')" to="/pay" icon="wallet" :label="t.pay" />
    <ViewChoice v-model="view" :views="views" />
    <ItemList :list="tasks" />
  </PageFrame>
</template>
