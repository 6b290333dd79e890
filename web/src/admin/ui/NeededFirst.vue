<script setup lang="ts">
// Stands in for an editor whose record would have no shop, or no rate plan, to belong to.
import { defineMessages } from '../../shared/i18n';
import { can } from '../session';
import { words } from '../words';
import EmptyState from './EmptyState.vue';
import LinkButton from './LinkButton.vue';

defineProps<{ missing: 'shops' | 'plans' }>();

const t = defineMessages(
  { shops: '请先添加一家门店', plans: '请先添加一个计费方案' },
  { shops: 'You need a shop first', plans: 'You need a rate plan first' },
);
</script>

<template>
  <EmptyState :icon="missing === 'shops' ? 'shop' : 'tag'" :title="t[missing]">
    <template v-if="can('administer')" #default>
      <LinkButton v-if="missing === 'shops'" to="/shops/new">{{ words.addShop }}</LinkButton>
      <LinkButton v-else to="/rate-plans/new">{{ words.addPlan }}</LinkButton>
    </template>
  </EmptyState>
</template>
