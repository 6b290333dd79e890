<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import AccountFrame from '../account/AccountFrame.vue';
import SharedBook from './SharedBook.vue';

defineProps<{ id: string }>();

const t = defineMessages({ title: '我共享的书' }, { title: 'Your shared book' });
</script>

<template>
  <AccountFrame :title="t.title" back="/shared"><SharedBook :id="id" /></AccountFrame>
</template>
