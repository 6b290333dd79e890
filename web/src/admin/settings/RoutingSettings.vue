<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import { useLive } from '../useLive';
import RoutingForm from './RoutingForm.vue';

const routing = useLoad(() => unwrap(api.GET('/admin/routing')));
// The service is asked when a pickup is dispatched, so that is when it can be found to fail.
useLive('board', routing.reload);
</script>

<template>
  <LoadState v-slot="{ data }" :load="routing"><RoutingForm :routing="data" @saved="routing.reload" /></LoadState>
</template>
