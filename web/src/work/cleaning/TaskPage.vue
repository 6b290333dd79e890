<script setup lang="ts">
import { useRouter } from 'vue-router';
import { api, at, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { taskItem } from '../../staff/cleaning/taskItems';
import { useCurrent } from '../../staff/useCurrent';
import ActionButtons from '../ui/ActionButtons.vue';
import ItemCard from '../ui/ItemCard.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';
import { doorActions, isMineToDo, release, takeUp } from './cleanerActions';
import HandInForm from './HandInForm.vue';
import { t } from './workWording';

const props = defineProps<{ id: string }>();
const router = useRouter();
const record = useCurrent(
  'cleaning',
  useLoad(() => unwrap(api.GET('/admin/cleaning-tasks/{id}', at(props.id)))),
);
</script>

<template>
  <PageFrame :title="t.task" parent="/cleaning">
    <LoadState v-slot="{ data: task }" :load="record">
      <ItemCard :item="{ ...taskItem(task), actions: isMineToDo(task) ? [] : takeUp(task, router) }" />
      <template v-if="isMineToDo(task)">
        <TitledCard v-if="doorActions(task).length > 0" :title="t.getIn">
          <p class="muted">{{ t.getInHint }}</p>
          <ActionButtons :actions="doorActions(task)" />
        </TitledCard>
        <HandInForm v-if="task.state === 'working'" :task-id="task.id" />
        <ActionButtons :actions="[release(task, router)]" />
      </template>
    </LoadState>
  </PageFrame>
</template>
