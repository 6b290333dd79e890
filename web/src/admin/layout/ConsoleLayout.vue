<script setup lang="ts">
import { useRoute } from 'vue-router';
import { MINUTE } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import ActionDialog from '../../staff/console/ActionDialog.vue';
import { isAllowed } from '../access';
import { provideOpenAlerts } from '../alerts/openAlerts';
import { loadCatalog } from '../catalog';
import LoadState from '../ui/LoadState.vue';
import { useLive } from '../useLive';
import NotAllowedPage from './NotAllowedPage.vue';
import SideNav from './SideNav.vue';

const route = useRoute();
const load = useLoad(loadCatalog);
// A console stays open for weeks, while others edit the shops and the bookable days reach a new year.
useLive('clock', load.reload, 5 * MINUTE);
provideOpenAlerts();
</script>

<template>
  <div class="console">
    <SideNav class="screen-only" />
    <main class="stack">
      <LoadState :load="load">
        <RouterView v-if="isAllowed(route.meta)" :key="route.path" />
        <NotAllowedPage v-else />
        <ActionDialog />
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

@media print {
  .console,
  main {
    display: block;
    padding: 0;
    background: none;
  }
}
</style>
