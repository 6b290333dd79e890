<script setup lang="ts">
import { defineMessages, plural } from '../../shared/i18n';
import type { StaffLoan } from '../../staff/records';
import LoanTable from '../loans/LoanTable.vue';

defineProps<{ loans: StaffLoan[] }>();

const t = defineMessages(
  {
    none: '没有受影响的借阅。',
    some: (count: number) => `涉及 ${count} 笔尚未结束的借阅。它们仍然有效；如有影响，请提前联系会员。`,
  },
  {
    none: 'No loans are affected.',
    some: (count) =>
      `This affects ${plural(count, 'open loan')}. Loans stay valid, so call any member who needs to know.`,
  },
);
</script>

<template>
  <p>{{ loans.length > 0 ? t.some(loans.length) : t.none }}</p>
  <div v-if="loans.length > 0" class="affected"><LoanTable :loans="loans" brief /></div>
</template>
