<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeLine } from '../../shared/quoteWording';
import AmountRow from './AmountRow.vue';

defineProps<{ lines: Schemas['Line'][]; total: number }>();

const t = defineMessages({ total: '合计' }, { total: 'Total' });
</script>

<template>
  <AmountRow v-for="(line, index) in lines" :key="index" :label="describeLine(line)" :amount="line.amount" />
  <AmountRow :label="t.total" :amount="total" strong />
</template>
