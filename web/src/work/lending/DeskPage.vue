<script setup lang="ts">
import { useQueryParam } from '../../admin/useQueryParam';
import { words } from '../../admin/words';
import type { Desk } from '../../staff/lending/desks';
import ItemList from '../ui/ItemList.vue';
import PageFrame from '../ui/PageFrame.vue';
import ViewChoice from '../ui/ViewChoice.vue';

const { desk } = defineProps<{ desk: Desk }>();
const view = useQueryParam('view');
const list = desk.useList(() => view.value);
</script>

<template>
  <PageFrame :title="words[desk.name]" parent="/cabinets">
    <p class="muted">{{ desk.intro() }}</p>
    <ViewChoice v-if="desk.views" v-model="view" :views="desk.views()" />
    <ItemList :list="list" />
  </PageFrame>
</template>
