<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import { words } from '../words';
import HouseRulesForm from './HouseRulesForm.vue';
import ShopTabs from './ShopTabs.vue';

const { record } = defineProps<{ record: Schemas['Shop'] }>();

const read = () => unwrap(api.GET('/admin/shops/{id}/house-rules', at(record.id)));
const rules = useLoad(read);
</script>

<template>
  <PageHeader :title="record.name" :parent="{ to: '/shops', label: words.shops }" />
  <ShopTabs :shop-id="record.id" />
  <LoadState v-slot="{ data }" :load="rules">
    <HouseRulesForm :shop-id="record.id" :rules="data" :read-latest="read" />
  </LoadState>
</template>
