<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatWeight } from '../../shared/pickupWording';

const { totals } = defineProps<{ totals: Schemas['CollectorTotals'] }>();

const t = defineMessages(
  { title: '今日合计', pickups: '单数', weight: '重量', payout: '回收款' },
  { title: 'Today', pickups: 'Pickups', weight: 'Weight', payout: 'Payouts' },
);

const figures = computed(() => ({
  [t.pickups]: totals.pickups,
  [t.weight]: formatWeight(totals.grams),
  [t.payout]: formatMoney(totals.payout),
}));
</script>

<template>
  <section class="card stack" :aria-label="t.title">
    <h2>{{ t.title }}</h2>
    <dl>
      <div v-for="(figure, label) in figures" :key="label">
        <dt class="muted">{{ label }}</dt>
        <dd class="figure">{{ figure }}</dd>
      </div>
    </dl>
  </section>
</template>

<style scoped>
dl {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  gap: 8px 16px;
}

dd {
  font-size: 20px;
  font-weight: 600;
}
</style>
