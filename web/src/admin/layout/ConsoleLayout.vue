<script setup lang="ts">
import { useRoute } from 'vue-router';
import { MINUTE } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { provideOpenAlerts } from '../alerts/openAlerts';
import { loadCatalog } from '../catalog';
import MissingYearsBanner from '../holidays/MissingYearsBanner.vue';
import LoadState from '../ui/LoadState.vue';
import { useLive } from '../useLive';
import SideNav from './SideNav.vue';

const route = useRoute();
const catalog = useLoad(loadCatalog);
// A console stays open for weeks, while others edit the shops and the bookable days reach a new year.
useLive('clock', catalog.reload, 5 * MINUTE);
provideOpenAlerts();
</script>

<template>
  <div class="console">
    <SideNav />
    <main class="stack">
      <LoadState :load="catalog">
        <MissingYearsBanner />
        <RouterView :key="route.path" />
      </LoadState>
    </main>
  </div>
</template>

<style scoped>
.console {
  display: grid;
  grid-template-columns: 216px minmax(0, 1fr);
  background: linear-gradient(to right, var(--card) 215px, var(--line) 215px 216px, transparent 216px);
}

main {
  max-width: 1700px;
  padding: 26px 32px 40px;
}

@media (max-width: 900px) {
  .console {
    display: block;
    background: none;
  }

  main {
    padding: 20px 16px 32px;
  }
}
</style>
