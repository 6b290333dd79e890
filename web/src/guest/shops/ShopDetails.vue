<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeWindow } from '../../shared/vocabulary';
import DetailLine from '../ui/DetailLine.vue';

defineProps<{ shop: Schemas['Shop'] }>();

const t = defineMessages({ alwaysOpen: '24 小时营业' }, { alwaysOpen: 'Open 24 hours' });
</script>

<template>
  <DetailLine v-if="shop.address" icon="pin">{{ shop.address }}</DetailLine>
  <DetailLine icon="clock">{{ shop.hours?.map(describeWindow).join(' · ') || t.alwaysOpen }}</DetailLine>
</template>
