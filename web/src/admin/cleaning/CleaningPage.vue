<script setup lang="ts">
import { t } from '../../staff/cleaning/cleaningWording';
import { can } from '../session';
import PageHeader from '../ui/PageHeader.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { optionsOf, words } from '../words';
import PayTable from './PayTable.vue';
import TaskList from './TaskList.vue';

const shopId = useQueryParam('shop');
const view = useQueryParam('view');
</script>

<template>
  <PageHeader :title="words.cleaning" :intro="t.intro">
    <ShopFilter v-model="shopId" />
    <SegmentedChoice v-if="can('clean')" v-model="view" :options="optionsOf(t.views)" />
  </PageHeader>
  <TaskList v-if="can('clean') && view !== 'pay'" :view="view" :shop-id="shopId" />
  <PayTable v-else :shop-id="shopId" />
</template>
