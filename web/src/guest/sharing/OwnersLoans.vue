<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDay, localDate } from '../../shared/time';

const { zone } = defineProps<{ loans: Schemas['OwnersLoan'][]; zone: string }>();

const t = defineMessages(
  {
    title: '借阅记录',
    borrowed: (day: string) => `${day} 借出`,
    returned: (day: string) => `${day} 归还`,
    due: (day: string) => `${day} 到期`,
    lost: '遗失或损坏',
    paid: (amount: string) => `赔偿金 ${amount} 已转入您的余额`,
  },
  {
    title: 'Its loans',
    borrowed: (day) => `Borrowed: ${day}`,
    returned: (day) => `Returned: ${day}`,
    due: (day) => `Due: ${day}`,
    lost: 'Lost or damaged',
    paid: (amount) => `${amount} in compensation went to your wallet`,
  },
);

const dayOf = (instant: string) => formatDay(localDate(instant, zone), zone);
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <ul>
      <li v-for="({ picked_up_at, returned_at, due_at, state, paid_to_owner }, index) in loans" :key="index">
        <div class="row">
          <span class="grow">{{ t.borrowed(dayOf(picked_up_at)) }}</span>
          <span class="muted">
            {{ returned_at ? t.returned(dayOf(returned_at)) : state === 'lost' ? t.lost : t.due(dayOf(due_at)) }}
          </span>
        </div>
        <p v-if="paid_to_owner" class="muted">{{ t.paid(formatPrice(paid_to_owner)) }}</p>
      </li>
    </ul>
  </section>
</template>

<style scoped>
li {
  padding: 10px 0;
  border-top: 1px solid var(--line);
}
</style>
