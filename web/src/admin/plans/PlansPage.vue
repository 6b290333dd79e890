<script setup lang="ts">
import { catalog } from '../catalog';
import { inService } from '../lists';
import RecordList from '../ui/RecordList.vue';
import { words } from '../words';
import { summarisePlan } from './planSummary';
import { t } from './planWording';

const countUses = (id: string) => inService(catalog.spaces).filter((space) => space.rate_plan_id === id).length;
</script>

<template>
  <RecordList
    v-slot="{ record: plan }"
    icon="tag"
    path="/rate-plans"
    :title="words.plans"
    :intro="t.intro"
    :add-label="words.addPlan"
    :empty-title="t.empty"
    :headings="[t.prices, t.usedBy]"
    :records="catalog.plans"
  >
    <td>{{ summarisePlan(plan) }}</td>
    <td>{{ countUses(plan.id) }}</td>
  </RecordList>
</template>
