<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import NoticeBox from '../ui/NoticeBox.vue';

const t = defineMessages(
  { title: '这个书柜暂时离线', text: '格口可能打不开。请稍后再试，或换一个书柜。' },
  { title: 'This cabinet is offline', text: 'Its cells may not open. Try again later, or use another cabinet.' },
);
</script>

<template>
  <NoticeBox tone="warning" icon="wifi">
    <strong>{{ t.title }}</strong>
    <p>{{ t.text }}</p>
    <CallLink />
  </NoticeBox>
</template>
