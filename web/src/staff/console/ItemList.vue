<script setup lang="ts">
import EmptyState from '../../admin/ui/EmptyState.vue';
import PagedList from '../../admin/ui/PagedList.vue';
import type { Items } from '../item';
import ItemRow from './ItemRow.vue';

defineProps<{ list: Items }>();
</script>

<template>
  <PagedList :pages="list.pages">
    <template #default="{ items }"><ItemRow v-for="item in items" :key="item.id" :item="item" /></template>
    <template #empty><EmptyState v-bind="list.empty()" /></template>
  </PagedList>
</template>
