<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import SheetButton from '../ui/SheetButton.vue';
import ReturnForm from './ReturnForm.vue';

defineProps<OrderProps<Loan> & { label: string; prominent?: boolean }>();

const t = defineMessages({ title: '还书' }, { title: 'Return the book' });
</script>

<template>
  <SheetButton v-slot="{ close }" :label="label" :title="t.title" :prominent="prominent">
    <ReturnForm :order="order" :refresh="refresh" @done="close" />
  </SheetButton>
</template>
