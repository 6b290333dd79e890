<!-- The tabs of the titles or of the loans: the list itself, and the desks beneath its path. -->
<script setup lang="ts">
import { computed } from 'vue';
import { dotted } from '../../staff/action';
import { useDesks } from '../../staff/lending/desks';
import PageTabs from '../ui/PageTabs.vue';
import { words } from '../words';

const { section } = defineProps<{ section: 'titles' | 'loans' }>();
const desks = useDesks();

const pages = computed(() => {
  const own = desks.value.filter(({ path }) => path.startsWith(`/${section}/`));
  const labels = own.map(({ path, label, count }) => [path, dotted(label, count && String(count))]);
  return { [`/${section}`]: section === 'titles' ? words.allTitles : words.allLoans, ...Object.fromEntries(labels) };
});
</script>

<template>
  <PageTabs :pages="pages" />
</template>
