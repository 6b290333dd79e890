<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import AccountFrame from '../account/AccountFrame.vue';
import LoanList from './LoanList.vue';

const t = defineMessages({ title: '我的借阅' }, { title: 'Your loans' });
</script>

<template>
  <AccountFrame :title="t.title"><LoanList /></AccountFrame>
</template>
