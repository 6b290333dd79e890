<!-- What a collector must not miss while they are away from their first page. -->
<script setup lang="ts">
import ReminderBox from '../../guest/ui/ReminderBox.vue';
import { defineMessages, plural } from '../../shared/i18n';
import DutyTrouble from './DutyTrouble.vue';
import { useShift } from './shift';

const t = defineMessages(
  { offers: (count: number) => `有 ${count} 个新单等你接` },
  { offers: (count) => `${plural(count, 'offer')} waiting` },
);

const { offers } = useShift();
</script>

<template>
  <DutyTrouble />
  <ReminderBox v-if="offers.open.length > 0" tone="warning" to="/collector" lasting>
    {{ t.offers(offers.open.length) }}
  </ReminderBox>
</template>
