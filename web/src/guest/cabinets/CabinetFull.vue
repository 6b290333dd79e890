<!-- A full cabinet's refusal, with the cabinets that have room. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import CallLink from '../ui/CallLink.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import CabinetChoice from './CabinetChoice.vue';
import type { Cabinet } from './loadCabinets';

const { problem } = defineProps<{ problem: Schemas['Problem'] }>();
const emit = defineEmits<{ picked: [cabinet: Cabinet] }>();

const t = defineMessages(
  { title: '这个书柜已经放满了', others: '这些书柜还有空位', none: '其他书柜暂时也没有空位，请稍后再来。' },
  {
    title: 'This cabinet is full',
    others: 'These have room',
    none: 'No other cabinet has room just now. Please come back later.',
  },
);

const others = computed(() => (problem.alternatives ?? []) as Cabinet[]);
</script>

<template>
  <NoticeBox tone="warning">
    <strong>{{ t.title }}</strong>
    <slot />
  </NoticeBox>
  <h3 v-if="others.length > 0">{{ t.others }}</h3>
  <p v-else>{{ t.none }} <CallLink /></p>
  <CabinetChoice v-for="cabinet in others" :key="cabinet.id" :cabinet="cabinet" @click="emit('picked', cabinet)" />
</template>
