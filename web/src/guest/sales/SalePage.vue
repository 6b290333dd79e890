<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import LiveSale from './LiveSale.vue';
import { useLiveSale } from './useLiveSale';

const { id } = defineProps<{ id: string }>();

const t = defineMessages({ title: '限时抢购' }, { title: 'Flash sale' });

const { data: sale, error, reload } = useLiveSale(id);
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LiveSale v-if="sale" :sale="sale" :refresh="reload" />
    <LoadState v-else :error="error" @retry="reload" />
  </PageFrame>
</template>
