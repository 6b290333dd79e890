<script setup lang="ts">
import { zoneOf } from '../../admin/catalog';
import { creditEntryName } from '../../shared/lendingWording';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../../staff/action';
import { signedPoints, t, useCreditHistory } from '../../staff/lending/credit';
import PagedList from '../ui/PagedList.vue';

const props = defineProps<{ memberId: string }>();
const entries = useCreditHistory(props.memberId);
</script>

<template>
  <PagedList v-slot="{ items }" :pages="entries" :empty="{ icon: 'book', title: t.none }">
    <div class="card lines">
      <div v-for="(entry, index) in items" :key="index">
        <p class="spread">
          <span>{{ creditEntryName(entry) }}</span>
          <span class="figure strong">{{ signedPoints(entry.change) }}</span>
        </p>
        <p class="muted">{{ dotted(formatDateTime(entry.at, zoneOf()), entry.title, entry.note) }}</p>
      </div>
    </div>
  </PagedList>
</template>
