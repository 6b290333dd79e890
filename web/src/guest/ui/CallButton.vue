<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { dialLink } from '../shops/contact';
import { VanButton } from './vant';

defineProps<{ phone?: string | null }>();

const t = defineMessages({ call: (phone: string) => `致电门店 ${phone}` }, { call: (phone) => `Call ${phone}` });
</script>

<template>
  <VanButton v-if="phone" tag="a" :href="dialLink(phone)">{{ t.call(phone) }}</VanButton>
</template>
