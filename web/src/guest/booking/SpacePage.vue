<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import OpenOrders from '../orders/OpenOrders.vue';
import { loadShop } from '../shops/loadShop';
import SpaceSummary from '../shops/SpaceSummary.vue';
import CallLink from '../ui/CallLink.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import BookingForm from './BookingForm.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  { retired: '这里已停止预订', retiredHint: '已有的订单不受影响。' },
  { retired: 'No longer taking bookings', retiredHint: 'Bookings already made still stand.' },
);

const { data, error, reload } = useLoad(async () => {
  const space = await unwrap(api.GET('/spaces/{id}', { params: { path: { id } } }));
  return { space, shop: await loadShop(space.shop_id) };
});
</script>

<template>
  <PageFrame :back="data ? `/shops/${data.shop.id}` : '/'" :title="data?.shop.name">
    <!-- A guest who scans the door's code usually has a booking already, and wants to get in. -->
    <OpenOrders :space-id="id" />
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <template v-else>
      <SpaceSummary :space="data.space" heading="h1" />
      <StateMessage v-if="data.space.retired || data.shop.retired" icon="door" :title="t.retired" :text="t.retiredHint">
        <CallLink />
      </StateMessage>
      <BookingForm v-else :space="data.space" :zone="data.shop.timezone" />
    </template>
  </PageFrame>
</template>
