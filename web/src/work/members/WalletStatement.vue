<script setup lang="ts">
import { zoneOf } from '../../admin/catalog';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { entryName, signed, t } from '../../staff/members/memberWording';
import { useStatement } from '../../staff/members/useMember';
import PagedList from '../ui/PagedList.vue';

const props = defineProps<{ memberId: string }>();
const entries = useStatement(props.memberId);
</script>

<template>
  <PagedList v-slot="{ items }" :pages="entries" :empty="{ icon: 'wallet', title: t.noEntries }">
    <div class="card lines">
      <div v-for="(entry, index) in items" :key="index">
        <p class="spread">
          <span>{{ entryName(entry.kind) }}</span>
          <span class="strong figure">{{ signed(entry.cash + entry.bonus) }}</span>
        </p>
        <p class="spread muted">
          <span>{{ formatDateTime(entry.at, zoneOf()) }}</span>
          <span class="figure">{{ t.balance }} {{ formatMoney(entry.balance) }}</span>
        </p>
      </div>
    </div>
  </PagedList>
</template>
