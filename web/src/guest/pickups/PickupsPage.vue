<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import PriceList from './PriceList.vue';
import RequestForm from './RequestForm.vue';

const t = defineMessages({ title: '上门回收' }, { title: 'Recycling pickup' });

const { data: firstService, error, reload } = useLoad(() => unwrap(api.GET('/pickup-service')));
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <BannedNotice />
    <LoadState v-if="!firstService" :error="error" @retry="reload" />
    <template v-else>
      <PriceList />
      <RequestForm :first-service="firstService" />
    </template>
  </PageFrame>
</template>
