<script setup lang="ts">
import { NButton } from 'naive-ui';
import { shallowRef } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { take } from '../../staff/action';
import { collectorName, useCollectors } from '../../staff/pickups/collectors';
import type { Collector } from '../../staff/records';
import { catalog } from '../catalog';
import { inService } from '../lists';
import { can } from '../session';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import ActionButton from '../ui/ActionButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import LoadState from '../ui/LoadState.vue';
import NeededFirst from '../ui/NeededFirst.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import CollectorDialog from './CollectorDialog.vue';
import CollectorTable from './CollectorTable.vue';
import { t } from './pickupsPageWording';
import PickupTabs from './PickupTabs.vue';

const shopId = useQueryParam('shop');
/** In the address, so that other pages can lead straight to the form. */
const enrolling = useQueryParam('enrol');
const editing = shallowRef<Collector>();
const collectors = useCollectors(() => shopId.value);

const mayEnrol = () => can('operate') && inService(catalog.shops).length > 0;
const retiredLast = (list: Collector[]) => [...inService(list), ...list.filter(({ retired }) => retired)];
const change = ({ id }: Collector, verb: 'retire' | 'reinstate') =>
  take(() => unwrap(api.POST(`/admin/collectors/{id}/${verb}`, at(id))));
</script>

<template>
  <PageHeader :title="words.pickups" :intro="t.collectorsIntro">
    <ShopFilter v-model="shopId" />
    <GuestLinkButton :wording="t.collectorPage" :name="t.collectorPage.title" path="/work/collector" />
    <NButton v-if="mayEnrol()" type="primary" @click="enrolling = '1'">{{ t.addCollector }}</NButton>
  </PageHeader>
  <PickupTabs />
  <PanelCard flush>
    <LoadState v-slot="{ data }" :load="collectors">
      <CollectorTable v-if="data.length > 0" v-slot="{ collector }" :collectors="retiredLast(data)">
        <div v-if="can('operate')" class="buttons">
          <ActionButton
            v-if="collector.retired"
            :label="t.reinstate"
            :done="t.reinstated"
            :action="() => change(collector, 'reinstate')"
          />
          <template v-else>
            <NButton size="small" @click="editing = collector">{{ t.edit }}</NButton>
            <ActionButton
              :label="t.retire"
              :question="t.retireQuestion(collectorName(collector))"
              :done="words.retired"
              :action="() => change(collector, 'retire')"
            />
          </template>
        </div>
      </CollectorTable>
      <NeededFirst v-else-if="inService(catalog.shops).length === 0" missing="shops" />
      <EmptyState v-else icon="truck" :title="t.noCollectors" />
    </LoadState>
  </PanelCard>
  <CollectorDialog v-if="editing" :collector="editing" @close="editing = undefined" />
  <CollectorDialog v-else-if="enrolling && mayEnrol()" :shop-id="shopId" @close="enrolling = ''" />
</template>
