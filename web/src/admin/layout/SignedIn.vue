<script setup lang="ts">
// Learns who is signed in before the console asks for anything on their behalf.
import { token } from '../../shared/api';
import { MINUTE } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { can, loadMe, me } from '../session';
import LoadState from '../ui/LoadState.vue';
import ConsoleLayout from './ConsoleLayout.vue';

const session = useLoad(async () => {
  if (!token.value) return undefined;
  await loadMe();
  if (can('view')) return me.value;
  // Cleaners do all their work on a phone.
  location.replace('/work');
  return undefined;
}, [token]);
usePolling(session.reload, () => 5 * MINUTE);
</script>

<template>
  <LoadState :load="session"><ConsoleLayout :key="`${me?.id} ${me?.role}`" /></LoadState>
</template>
