<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import { joinNames } from '../../shared/vocabulary';
import { catalog } from '../catalog';
import { t } from './holidayWording';

const incomplete = computed(() => catalog.calendars.filter((calendar) => calendar.missing_years.length > 0));
</script>

<template>
  <NAlert v-for="{ id, name, missing_years } in incomplete" :key="id" type="warning">
    <div class="spread">
      <span>{{ t.missing(name, joinNames(missing_years.map(String))) }}</span>
      <RouterLink :to="{ path: '/holidays', query: { calendar: id, year: missing_years[0] } }" class="figure">
        {{ t.fix }}
      </RouterLink>
    </div>
  </NAlert>
</template>
