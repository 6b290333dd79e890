<script setup lang="ts">
import ItemRow from '../../staff/console/ItemRow.vue';
import { blockItem, t, useBlocks } from '../../staff/spaces/blocks';
import PanelCard from '../ui/PanelCard.vue';

const props = defineProps<{ shopId: string }>();
const { data: blocks } = useBlocks(() => props.shopId);
</script>

<template>
  <PanelCard v-if="blocks?.length" :title="t.title" flush>
    <ItemRow v-for="block in blocks" :key="block.id" :item="blockItem(block)" />
  </PanelCard>
</template>
