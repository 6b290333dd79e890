<script setup lang="ts">
import { ref } from 'vue';
import { usualPeriods } from '../../admin/period';
import { can } from '../../admin/session';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { formatMoney } from '../../shared/money';
import { t } from '../../staff/cleaning/cleaningWording';
import { usePay } from '../../staff/cleaning/usePay';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';
import ViewChoice from '../ui/ViewChoice.vue';
import { t as months } from './workWording';

const COUNTS = ['accepted', 'submitted', 'rejected'] as const;

const periods = usualPeriods();
const month = ref<'thisMonth' | 'lastMonth'>('thisMonth');
const pay = usePay(() => periods[month.value]);
</script>

<template>
  <PageFrame :title="t.pay" :parent="can('view') ? '/cleaning' : undefined">
    <ViewChoice v-model="month" :views="{ thisMonth: months.thisMonth, lastMonth: months.lastMonth }" />
    <LoadState v-slot="{ data: cleaners }" :load="pay">
      <StateMessage v-if="cleaners.length === 0" icon="broom" :title="t.noPay" />
      <TitledCard v-for="cleaner in cleaners" :key="cleaner.cleaner_id" :title="cleaner.cleaner_name">
        <p class="pay figure">{{ formatMoney(cleaner.pay) }}</p>
        <dl class="counts">
          <div v-for="count in COUNTS" :key="count">
            <dt class="muted">{{ t.states[count] }}</dt>
            <dd class="strong">{{ cleaner[count] }}</dd>
          </div>
        </dl>
      </TitledCard>
      <p class="muted centred">{{ t.payHint }}</p>
    </LoadState>
  </PageFrame>
</template>

<style scoped>
.pay {
  color: var(--green);
  font-size: 32px;
  font-weight: 650;
  line-height: 1;
}

.counts {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
}
</style>
