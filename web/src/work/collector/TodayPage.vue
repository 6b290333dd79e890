<script setup lang="ts">
import CallButton from '../../guest/ui/CallButton.vue';
import LinkRow from '../../guest/ui/LinkRow.vue';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { allPages, api, messageOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isPickup } from '../../shared/orders';
import { describeRatings } from '../../shared/pickupWording';
import CollectorFrame from './CollectorFrame.vue';
import DayTotals from './DayTotals.vue';
import DutyCard from './DutyCard.vue';
import OfferList from './OfferList.vue';
import PickupLink from './PickupLink.vue';
import { useShift } from './shift';
import SignOutButton from './SignOutButton.vue';
import { useFresh } from './useFresh';

const t = defineMessages(
  {
    unnamed: '回收员',
    banned: '你的账号已被停用，收不到新单。请联系门店。',
    inHand: (count: number, most: number) => `手上的单 ${count}/${most}`,
    past: '历史订单',
  },
  {
    unnamed: 'Collector',
    banned: 'Your account is banned, so you get no offers. Please call the shop.',
    inHand: (count, most) => `In hand: ${count} of ${most}`,
    past: 'Past pickups',
  },
);

const {
  me: { data: me },
  offers,
} = useShift();
const { data: inHand, error } = useFresh('assignment', async () => {
  const all = await allPages((query) =>
    api.GET('/collector/pickups', { params: { query: { ...query, in_hand: true } } }),
  );
  return all.filter(isPickup).reverse();
});
</script>

<template>
  <CollectorFrame v-if="me" :title="me.name ?? t.unnamed">
    <NoticeBox v-if="me.banned" tone="bad" icon="blocked">{{ t.banned }}</NoticeBox>
    <DutyCard />
    <NoticeBox v-if="offers.error ?? error" tone="warning">{{ messageOf(offers.error ?? error) }}</NoticeBox>
    <OfferList :me />
    <template v-if="inHand?.length">
      <h2>{{ t.inHand(inHand.length, me.capacity) }}</h2>
      <PickupLink v-for="pickup in inHand" :key="pickup.id" :pickup />
    </template>
    <DayTotals :totals="me.today" />
    <LinkRow icon="receipt" :label="t.past" to="/collector/pickups" />
    <p class="muted centred">{{ me.shop.name }} · {{ describeRatings(me) }}</p>
    <CallButton :phone="me.shop.phone" />
    <SignOutButton />
  </CollectorFrame>
</template>
