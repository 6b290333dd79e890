<script setup lang="ts">
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import PublicAddressNotice from './PublicAddressNotice.vue';
import ServiceRow from './ServiceRow.vue';
import { servicesFor } from './services';
import ServiceTabs from './ServiceTabs.vue';
import { t } from './serviceWording';
</script>

<template>
  <PageHeader :title="words.services" :intro="t.intro" />
  <ServiceTabs />
  <PublicAddressNotice />
  <PanelCard v-for="({ label, about }, purpose) in t.purposes" :key="purpose" :title="label" :hint="about" flush>
    <ServiceRow v-for="service in servicesFor(purpose)" :key="service" :service="service" />
  </PanelCard>
</template>
