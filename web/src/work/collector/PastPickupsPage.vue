<script setup lang="ts">
import { onScopeDispose } from 'vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton } from '../../guest/ui/vant';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isPickup } from '../../shared/orders';
import { onNotice } from '../../shared/push';
import { usePages } from '../../shared/usePages';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import PickupLink from './PickupLink.vue';
import ShiftNews from './ShiftNews.vue';

const t = defineMessages(
  { title: '历史订单', empty: '还没有接过单', more: '查看更早的订单' },
  { title: 'Past pickups', empty: 'No pickups yet', more: 'Show earlier pickups' },
);

const pickups = usePages((cursor) => unwrap(api.GET('/collector/pickups', { params: { query: { cursor } } })));
onScopeDispose(onNotice(({ type }) => type === 'assignment' && void pickups.reload()));
</script>

<template>
  <PageFrame :title="t.title" parent="/collector">
    <ShiftNews />
    <LoadState v-slot="{ data }" :load="pickups">
      <StateMessage v-if="data.items.length === 0" icon="receipt" :title="t.empty" />
      <PickupLink v-for="pickup in data.items.filter(isPickup)" :key="pickup.id" :pickup />
      <VanButton v-if="data.next" :loading="pickups.loading.value" @click="pickups.showMore">{{ t.more }}</VanButton>
    </LoadState>
  </PageFrame>
</template>
