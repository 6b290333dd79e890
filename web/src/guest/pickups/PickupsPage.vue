<script setup lang="ts">
import { api, problemOf, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import PriceList from './PriceList.vue';
import RequestForm from './RequestForm.vue';

const t = defineMessages(
  { title: '上门回收', none: '还没有门店上门回收', noneHint: '请过些时候再来看看。' },
  { title: 'Recycling pickup', none: 'No shop collects yet', noneHint: 'Please check back soon.' },
);

const { data: firstService, error, reload } = useLoad(() => unwrap(api.GET('/pickup-service')));
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <BannedNotice />
    <StateMessage v-if="problemOf(error)?.code === 'no_service'" icon="pickup" :title="t.none" :text="t.noneHint" />
    <LoadState v-else-if="!firstService" :error="error" @retry="reload" />
    <template v-else>
      <PriceList />
      <RequestForm :first-service="firstService" />
    </template>
  </PageFrame>
</template>
