<!-- Loads who is signed in and their shops, before any page needs them. -->
<script setup lang="ts">
import { loadCatalog } from '../admin/catalog';
import { loadMe } from '../admin/session';
import { useLive } from '../admin/useLive';
import { MINUTE } from '../shared/time';
import { useLoad } from '../shared/useLoad';
import LoadState from './ui/LoadState.vue';
import WorkLayout from './WorkLayout.vue';

const session = useLoad(() => loadMe().then(loadCatalog));
useLive('clock', session.reload, 5 * MINUTE);
</script>

<template>
  <LoadState :load="session"><WorkLayout /></LoadState>
</template>
