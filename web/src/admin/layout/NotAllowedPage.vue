<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import EmptyState from '../ui/EmptyState.vue';

const t = defineMessages(
  { title: '你的账号不能打开这个页面', hint: '如果工作需要，请让店主调整你的角色。' },
  { title: 'This page is not open to your role', hint: 'If you need it for your work, ask the owner.' },
);
</script>

<template>
  <EmptyState icon="locked" :title="t.title" :hint="t.hint" />
</template>
