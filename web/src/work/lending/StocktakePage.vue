<script setup lang="ts">
import { dotted } from '../../staff/action';
import { useGrid } from '../../staff/lending/cabinets';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import { useBack } from '../ui/useBack';
import StocktakeWalk from './StocktakeWalk.vue';
import { t } from './stocktakeWording';

const props = defineProps<{ id: string }>();
const grid = useGrid(props.id);
const goBack = useBack();
</script>

<template>
  <PageFrame :title="dotted(t.title, grid.data.value?.name)" :parent="`/cabinets/${id}`">
    <LoadState v-slot="{ data }" :load="grid"
      ><StocktakeWalk :cabinet="data" @saved="goBack(`/cabinets/${id}`)"
    /></LoadState>
  </PageFrame>
</template>
