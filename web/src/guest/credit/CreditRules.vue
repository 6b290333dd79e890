<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { creditEntryName } from '../../shared/lendingWording';
import { formatPoints } from './formatPoints';

const { rules } = defineProps<{ rules: Schemas['LendingRules'] }>();

const t = defineMessages(
  { title: '信用分怎么算', lateDay: (most: number) => `每逾期一天（每本最多扣 ${most} 分）` },
  { title: 'How it changes', lateDay: (most) => `Each day late, up to ${most} a loan` },
);

const rows = computed(() => {
  const nameOf = (reason: Schemas['CreditReason']) => creditEntryName({ reason, reversal: false });
  return [
    { name: nameOf('on_time'), change: rules.reward_points },
    { name: nameOf('good_week'), change: rules.reward_points },
    { name: t.lateDay(rules.most_late_points), change: -rules.late_day_points },
    { name: nameOf('no_show'), change: -rules.no_show_points },
    { name: nameOf('blocking'), change: -rules.blocking_points },
    { name: nameOf('loss'), change: -rules.loss_points },
  ].filter(({ change }) => change !== 0);
});
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <dl>
      <div v-for="{ name, change } in rows" :key="name" class="row">
        <dt class="grow">{{ name }}</dt>
        <dd class="figure">{{ formatPoints(change) }}</dd>
      </div>
    </dl>
  </section>
</template>

<style scoped>
.row {
  padding: 3px 0;
  color: var(--muted);
  font-size: 14px;
}
</style>
