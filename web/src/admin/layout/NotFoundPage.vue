<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';

const t = defineMessages(
  { title: '找不到这个页面', hint: '链接可能不完整，或已经失效。', home: '回到房态' },
  { title: 'There is no such page', hint: 'The link may be incomplete or out of date.', home: 'Back to the timeline' },
);
</script>

<template>
  <EmptyState icon="door" :title="t.title" :hint="t.hint">
    <LinkButton to="/">{{ t.home }}</LinkButton>
  </EmptyState>
</template>
