<script setup lang="ts">
import { computed } from 'vue';
import { useLoad } from '../../shared/useLoad';
import { dotted } from '../../staff/action';
import { readPickups } from '../../staff/pickups/pickups';
import { useCurrent } from '../../staff/useCurrent';
import PageTabs from '../ui/PageTabs.vue';
import { t } from './pickupsPageWording';

const { data: toDecide } = useCurrent(
  'alert',
  useLoad(async () => {
    const { items, next } = await readPickups({ stage: 'to_decide' });
    return items.length > 0 && `${items.length}${next ? '+' : ''}`;
  }),
);

const pages = computed(() => ({
  '/pickups': t.tabs.live,
  '/pickups/to-decide': dotted(t.tabs.toDecide, toDecide.value),
  '/pickups/all': t.tabs.all,
  '/pickups/collectors': t.tabs.collectors,
  '/pickups/materials': t.tabs.materials,
  '/pickups/figures': t.tabs.figures,
}));
</script>

<template>
  <PageTabs :pages="pages" />
</template>
