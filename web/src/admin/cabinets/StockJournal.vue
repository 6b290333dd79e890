<script setup lang="ts">
import JournalSteps from '../../staff/JournalSteps.vue';
import { stockSteps, useStockJournal } from '../../staff/lending/stockJournal';
import PagedList from '../ui/PagedList.vue';

const props = defineProps<{ id: string; subject: 'cells' | 'copies'; zone: string }>();
const journal = useStockJournal(props.subject, props.id);
</script>

<template>
  <div>
    <PagedList v-slot="{ items }" :pages="journal"
      ><JournalSteps :steps="stockSteps(subject, items, zone)"
    /></PagedList>
  </div>
</template>
