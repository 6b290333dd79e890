<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import BannedNotice from '../account/BannedNotice.vue';
import OpenOrders from '../orders/OpenOrders.vue';
import { loadShop } from '../shops/loadShop';
import SpacePhotos from '../shops/SpacePhotos.vue';
import SpaceSummary from '../shops/SpaceSummary.vue';
import CallLink from '../ui/CallLink.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import BookingForm from './BookingForm.vue';
import { loadWalkIn } from './loadAvailability';
import SafeguardNotes from './SafeguardNotes.vue';
import WalkInForm from './WalkInForm.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  {
    retired: '这里已停止预订',
    retiredHint: '已有的订单不受影响。',
    way: '使用方式',
    book: { text: '预订时段', hint: '选好时间，到点就来' },
    walkIn: { text: '即开即用', hint: '用多久，付多久' },
  },
  {
    retired: 'No longer taking bookings',
    retiredHint: 'Bookings already made still stand.',
    way: 'How to use it',
    book: { text: 'Book a time', hint: 'For a set length' },
    walkIn: { text: 'Walk in', hint: 'Pay for what you use' },
  },
);

const { data, error, reload } = useLoad(async () => {
  // Whatever stands in the way of walking in, booking is still on offer.
  const walkIn = loadWalkIn(id).catch(() => undefined);
  const space = await unwrap(api.GET('/spaces/{id}', at(id)));
  return { space, shop: await loadShop(space.shop_id), takesWalkIns: Boolean(await walkIn) };
});

/** A guest who came from a search goes back to it. */
const cameFromSearch = useRouter().options.history.state.back === '/find';

const walkingIn = ref(false);
const ways = computed(() => [
  { value: false, ...t.book },
  { value: true, ...t.walkIn },
]);
</script>

<template>
  <PageFrame :back="cameFromSearch ? '/find' : data ? `/shops/${data.shop.id}` : '/'" :title="data?.shop.name">
    <!-- A guest who scans the door's code usually has a booking already, and wants to get in. -->
    <OpenOrders :space-id="id" />
    <BannedNotice />
    <LoadState v-if="!data" :error="error" @retry="reload" />
    <template v-else>
      <SpaceSummary :space="data.space" heading="h1" />
      <SpacePhotos :photos="data.space.photos" />
      <StateMessage v-if="data.space.retired || data.shop.retired" icon="door" :title="t.retired" :text="t.retiredHint">
        <CallLink />
      </StateMessage>
      <template v-else>
        <SafeguardNotes :space-id="id" />
        <ChoiceGroup v-if="data.takesWalkIns" v-model="walkingIn" :label="t.way" :choices="ways" :columns="2" />
        <component :is="walkingIn ? WalkInForm : BookingForm" :space="data.space" :zone="data.shop.timezone" />
      </template>
    </template>
  </PageFrame>
</template>
