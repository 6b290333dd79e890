<script setup lang="ts">
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import ShopTabs from '../shops/ShopTabs.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import { words } from '../words';
import SafeguardsForm from './SafeguardsForm.vue';

const { record } = defineProps<{ record: Schemas['Shop'] }>();

const read = () => unwrap(api.GET('/admin/shops/{id}/safeguards', at(record.id)));
const safeguards = useLoad(read);
</script>

<template>
  <PageHeader :title="record.name" :parent="{ to: '/shops', label: words.shops }" />
  <ShopTabs :shop-id="record.id" />
  <LoadState v-slot="{ data }" :load="safeguards">
    <SafeguardsForm :shop-id="record.id" :saved="data" :read-latest="read" />
  </LoadState>
</template>
