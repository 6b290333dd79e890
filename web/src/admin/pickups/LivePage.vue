<script setup lang="ts">
import { catalog, hasCollectors } from '../catalog';
import { collects } from '../lines';
import { can } from '../session';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import LiveBoard from './LiveBoard.vue';
import { t } from './pickupsPageWording';
import PickupTabs from './PickupTabs.vue';

const shopId = useQueryParam('shop');
</script>

<template>
  <PageHeader :title="words.pickups" :intro="t.liveIntro"><ShopFilter v-model="shopId" /></PageHeader>
  <PickupTabs />
  <PanelCard v-if="catalog.materials.length === 0 || !hasCollectors" flush>
    <EmptyState icon="pickup" :title="t.setUp" :hint="t.setUpHint">
      <div class="buttons">
        <LinkButton v-if="catalog.materials.length === 0 && can('administer')" to="/pickups/materials/new">
          {{ t.addMaterial }}
        </LinkButton>
        <LinkButton v-if="!hasCollectors && can('operate')" to="/pickups/collectors?enrol=1">
          {{ t.addCollector }}
        </LinkButton>
      </div>
    </EmptyState>
  </PanelCard>
  <LiveBoard v-if="collects()" :key="shopId" :shop-id="shopId" />
</template>
