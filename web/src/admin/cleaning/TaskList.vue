<script setup lang="ts">
import { useTasks } from '../../staff/cleaning/taskItems';
import ItemList from '../../staff/console/ItemList.vue';
import PanelCard from '../ui/PanelCard.vue';

const props = defineProps<{ view: string; shopId: string }>();
const tasks = useTasks(
  () => props.view,
  () => props.shopId,
);
</script>

<template>
  <PanelCard flush><ItemList :list="tasks" /></PanelCard>
</template>
