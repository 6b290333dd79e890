<script setup lang="ts">
import JournalSteps from '../../staff/JournalSteps.vue';
import { t } from '../../staff/lending/cabinetWording';
import { stockSteps, useStockJournal } from '../../staff/lending/stockJournal';
import PagedList from '../ui/PagedList.vue';
import TitledCard from '../ui/TitledCard.vue';

const props = defineProps<{ cellId: string; zone: string }>();
const journal = useStockJournal('cells', props.cellId);
</script>

<template>
  <TitledCard :title="t.history">
    <PagedList v-slot="{ items }" :pages="journal" :empty="{ icon: 'clock', title: t.history }">
      <JournalSteps :steps="stockSteps('cells', items, zone)" />
    </PagedList>
  </TitledCard>
</template>
