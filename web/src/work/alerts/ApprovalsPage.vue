<script setup lang="ts">
import { computed } from 'vue';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { useApprovals } from '../../staff/safeguards/approvalItems';
import { t } from '../../staff/safeguards/approvalWording';
import ItemList from '../ui/ItemList.vue';
import PageFrame from '../ui/PageFrame.vue';

const lists = useApprovals();
// An empty list would push a waiting guest off a small screen.
const shown = computed(() => lists.filter(({ list }) => list.pages.data.value?.items.length !== 0));
</script>

<template>
  <PageFrame :title="words.approvals" parent="/alerts">
    <template v-for="{ kind, list } in shown" :key="kind">
      <h2>{{ t.lists[kind] }}</h2>
      <ItemList :list="list" />
    </template>
    <StateMessage v-if="shown.length === 0" icon="check" :title="t.nobody" :text="t.intro" />
  </PageFrame>
</template>
