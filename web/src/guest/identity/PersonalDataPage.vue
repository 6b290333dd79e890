<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import AccountFrame from '../account/AccountFrame.vue';
import PersonalData from './PersonalData.vue';

const t = defineMessages({ title: '个人信息' }, { title: 'Your data' });
</script>

<template>
  <AccountFrame :title="t.title"><PersonalData /></AccountFrame>
</template>
