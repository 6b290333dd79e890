<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatSpan } from '../../shared/time';
import { bookingLink } from '../booking/preset';
import NoticeBox from '../ui/NoticeBox.vue';
import { useWaits } from './useWaits';

const t = defineMessages(
  { freed: (space: string) => `您候补的${space}空出来了`, book: '去预订' },
  { freed: (space) => `${space} has come free`, book: 'Book it' },
);

const { data: waits } = useWaits();
</script>

<template>
  <NoticeBox v-for="wait in waits?.filter(({ available }) => available)" :key="wait.id" tone="good" icon="bell">
    <strong>{{ t.freed(wait.space_name) }}</strong>
    <p>{{ formatSpan(wait.start, wait.end, wait.shop.timezone) }}</p>
    <template #action>
      <RouterLink class="link" :to="bookingLink(wait.space_id, wait)">{{ t.book }}</RouterLink>
    </template>
  </NoticeBox>
</template>
