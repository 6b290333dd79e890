<script setup lang="ts">
import type { Items } from '../../staff/item';
import ItemCard from './ItemCard.vue';
import PagedList from './PagedList.vue';

defineProps<{ list: Items }>();
</script>

<template>
  <PagedList v-slot="{ items }" :pages="list.pages" :empty="list.empty()">
    <ItemCard v-for="item in items" :key="item.id" :item="item" />
  </PagedList>
</template>
