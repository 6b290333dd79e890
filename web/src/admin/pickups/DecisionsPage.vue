<script setup lang="ts">
import ItemList from '../../staff/console/ItemList.vue';
import { usePickupsToDecide } from '../../staff/pickups/pickupItems';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { t } from './pickupsPageWording';
import PickupTabs from './PickupTabs.vue';

const list = usePickupsToDecide();
</script>

<template>
  <PageHeader :title="words.pickups" :intro="t.decideIntro" />
  <PickupTabs />
  <PanelCard flush><ItemList :list="list" /></PanelCard>
</template>
