<script setup lang="ts">
import { computed } from 'vue';
import { api } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PageTabs from '../ui/PageTabs.vue';
import { words } from '../words';
import BrandSettings from './BrandSettings.vue';
import LendingSettings from './LendingSettings.vue';
import MapSettings from './MapSettings.vue';
import NumberSettings from './NumberSettings.vue';
import PickupSettings from './PickupSettings.vue';
import RoutingSettings from './RoutingSettings.vue';
import SalesSettings from './SalesSettings.vue';
import { readSettings, SETTINGS_GROUPS, type AllSettings, type SettingsGroup } from './settings';
import { t } from './settingsWording';
import WalletSettings from './WalletSettings.vue';

defineProps<{ group: SettingsGroup }>();

const settings = useLoad(readSettings);
const tabs = computed(() => Object.fromEntries(SETTINGS_GROUPS.map((name) => [`/settings/${name}`, t.groups[name]])));
const latest =
  <Group extends keyof AllSettings>(name: Group) =>
  async () =>
    (await readSettings())[name];
</script>

<template>
  <PageHeader :title="words.settings" :intro="t.intro" />
  <PageTabs :pages="tabs" />
  <LoadState v-slot="{ data }" :load="settings">
    <NumberSettings
      v-if="group === 'bookings'"
      :settings="data.bookings"
      :read-latest="latest('bookings')"
      :write="(options) => api.PUT('/admin/settings/bookings', options)"
    />
    <NumberSettings
      v-else-if="group === 'devices'"
      :settings="data.devices"
      :read-latest="latest('devices')"
      :write="(options) => api.PUT('/admin/settings/devices', options)"
    />
    <NumberSettings
      v-else-if="group === 'general'"
      :settings="data.general"
      :read-latest="latest('general')"
      :write="(options) => api.PUT('/admin/settings/general', options)"
    />
    <LendingSettings v-else-if="group === 'lending'" :settings="data.lending" :read-latest="latest('lending')" />
    <SalesSettings v-else-if="group === 'sales'" :settings="data.sales" :read-latest="latest('sales')" />
    <PickupSettings v-else-if="group === 'pickups'" :settings="data.pickups" :read-latest="latest('pickups')" />
    <MapSettings v-else-if="group === 'maps'" :settings="data.maps" :read-latest="latest('maps')" />
    <BrandSettings v-else-if="group === 'brand'" :settings="data.brand" :read-latest="latest('brand')" />
    <RoutingSettings v-else-if="group === 'routing'" />
    <WalletSettings v-else :settings="data.wallet" :read-latest="latest('wallet')" />
  </LoadState>
</template>
