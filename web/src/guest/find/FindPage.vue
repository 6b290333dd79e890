<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { useUsualShop } from '../shops/useUsualShop';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import SearchForm from './SearchForm.vue';

const t = defineMessages({ title: '找空位' }, { title: 'Find a free space' });

const { shops, zone, error, reload } = useUsualShop();
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!shops" :error="error" @retry="reload" />
    <SearchForm v-else :zone="zone" />
  </PageFrame>
</template>
