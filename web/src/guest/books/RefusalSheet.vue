<!-- Why a member may not have a book, and the page where they can do something about it. -->
<script setup lang="ts">
import { computed } from 'vue';
import { problemOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';

const { error } = defineProps<{ title: string; error: unknown }>();
const emit = defineEmits<{ close: [] }>();

const t = defineMessages(
  { loans: '查看我的借阅', credit: '查看信用分', back: '知道了' },
  { loans: 'See your loans', credit: 'See your credit', back: 'OK' },
);

const remedy = computed(() => {
  const code = problemOf(error)?.code ?? '';
  if (code === 'low_credit') return { to: '/credit', text: t.credit };
  return ['loan_limit', 'too_many_places', 'too_many_unpaid'].includes(code)
    ? { to: '/loans', text: t.loans }
    : undefined;
});
</script>

<template>
  <BottomSheet :show="Boolean(error)" :title="title" destroy-on-close @close="emit('close')">
    <ErrorNotice :error="error" />
    <VanButton v-if="remedy" type="primary" :to="remedy.to">{{ remedy.text }}</VanButton>
    <VanButton v-else type="primary" @click="emit('close')">{{ t.back }}</VanButton>
  </BottomSheet>
</template>
