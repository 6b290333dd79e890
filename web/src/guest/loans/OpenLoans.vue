<script setup lang="ts">
import LoanShortcut from './LoanShortcut.vue';
import { useOpenLoans } from './useOpenLoans';

const { data: loans } = useOpenLoans();
</script>

<template>
  <LoanShortcut v-for="loan in loans" :key="loan.id" :loan="loan" />
</template>
