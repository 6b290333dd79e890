<script setup lang="ts">
import { useQueryParam } from '../../admin/useQueryParam';
import { words } from '../../admin/words';
import { useRequests } from '../../staff/requests/requestItems';
import { t } from '../../staff/requests/requestWording';
import ItemList from '../ui/ItemList.vue';
import PageFrame from '../ui/PageFrame.vue';
import ViewChoice from '../ui/ViewChoice.vue';

const view = useQueryParam('view');
const lists = useRequests(() => view.value);
</script>

<template>
  <PageFrame :title="words.requests" parent="/alerts">
    <ViewChoice v-model="view" :views="t.views" />
    <template v-for="{ kind, list } in lists" :key="kind">
      <h2>{{ t[kind] }}</h2>
      <ItemList :list="list" />
    </template>
  </PageFrame>
</template>
