<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import RulesBox from '../ui/RulesBox.vue';

defineProps<{ terms: Schemas['LoanTerms']; price?: number | null; rules?: Schemas['LendingRules'] }>();

const t = defineMessages(
  {
    period: '借期',
    days: (count: number) => `${count} 天`,
    fine: '逾期每天',
    deposit: '押金',
    none: '无',
    anywhere: '借书免费，任一书柜都能还。',
    renewals: (count: number) => `没有人排队时可续借 ${count} 次。`,
    noShow: (points: number) => `预约后不取也不取消，扣 ${points} 信用分。`,
    loss: (amount: string) => `遗失或损坏需赔偿 ${amount}。`,
    refund: '押金在还书后退回。',
  },
  {
    period: 'Keep it for',
    days: (count) => plural(count, 'day'),
    fine: 'Each day late',
    deposit: 'Deposit',
    none: 'None',
    anywhere: 'Borrowing is free, and any cabinet takes it back.',
    renewals: (count) => `You can renew ${count === 1 ? 'once' : `${count} times`} if nobody is waiting.`,
    noShow: (points) => `A reservation that you let expire costs ${plural(points, 'credit point')}.`,
    loss: (amount) => `A lost or damaged book costs ${amount}.`,
    refund: 'The deposit comes back when the book does.',
  },
);
</script>

<template>
  <section class="card stack">
    <dl class="centred">
      <div>
        <dt class="muted">{{ t.period }}</dt>
        <dd>{{ t.days(terms.loan_days) }}</dd>
      </div>
      <div>
        <dt class="muted">{{ t.fine }}</dt>
        <dd>{{ terms.daily_fine ? formatPrice(terms.daily_fine) : t.none }}</dd>
      </div>
      <div>
        <dt class="muted">{{ t.deposit }}</dt>
        <dd>{{ terms.deposit ? formatPrice(terms.deposit) : t.none }}</dd>
      </div>
    </dl>
    <RulesBox
      :rules="[
        ['cabinet', t.anywhere],
        ['refund', terms.deposit ? t.refund : ''],
        ['repeat', rules?.renewals ? t.renewals(rules.renewals) : ''],
        ['shield', rules?.no_show_points ? t.noShow(rules.no_show_points) : ''],
        ['info', t.loss(formatPrice(price ?? terms.compensation))],
      ]"
    />
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
}

dd {
  font-size: 19px;
  font-weight: 600;
}
</style>
