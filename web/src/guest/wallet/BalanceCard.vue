<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { member } from '../account/member';

const t = defineMessages(
  { balance: '余额', parts: (cash: string, bonus: string) => `本金 ${cash} · 赠送 ${bonus}` },
  { balance: 'Balance', parts: (cash, bonus) => `${cash} paid in · ${bonus} bonus` },
);
</script>

<template>
  <section v-if="member" class="card showcase" :aria-label="t.balance">
    <p>{{ t.balance }}</p>
    <strong class="figure">{{ formatMoney(member.balance) }}</strong>
    <p>{{ t.parts(formatMoney(member.cash), formatMoney(member.bonus)) }}</p>
  </section>
</template>

<style scoped>
p {
  font-size: 13px;
  opacity: 0.85;
}

strong {
  font-size: 32px;
  line-height: 1.35;
}
</style>
