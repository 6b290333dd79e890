<!-- A pickup that is past paying its fee: where it stands, and what the household can do about it. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import type { Pickup } from '../../shared/orders';
import { formatMoment } from '../../shared/time';
import PhotoGrid from '../ui/PhotoGrid.vue';
import type { OrderProps } from '../orders/orderProps';
import NoticeBox from '../ui/NoticeBox.vue';
import SheetButton from '../ui/SheetButton.vue';
import StateMessage from '../ui/StateMessage.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { VanButton } from '../ui/vant';
import CollectorApproach from './CollectorApproach.vue';
import CollectorLine from './CollectorLine.vue';
import { describePickup } from './describePickup';
import RatingCard from './RatingCard.vue';
import WeighingDispute from './WeighingDispute.vue';
import WeighingSlip from './WeighingSlip.vue';

const { order, refresh } = defineProps<OrderProps<Pickup>>();

const t = defineMessages(
  {
    slip: '称重单',
    payout: '回收款',
    confirm: (amount: string) => `确认，收款 ${amount}`,
    silence: (moment: string) => `${moment} 前未操作，将自动确认。`,
    dispute: '有异议',
    objection: '您的异议：',
    answer: '门店答复：',
    wallet: '去钱包提现',
    again: '重新下单',
    photos: '您上传的照片',
  },
  {
    slip: 'Weighing slip',
    payout: 'Payout',
    confirm: (amount) => `Confirm and get ${amount}`,
    silence: (moment) => `If you do nothing, it counts as confirmed at ${moment}.`,
    dispute: 'Something is wrong',
    objection: 'You said: ',
    answer: 'The shop’s answer: ',
    wallet: 'Go to your wallet',
    again: 'Ask again',
    photos: 'Your photos',
  },
);

const standing = computed(() => describePickup(order));

async function confirm(): Promise<void> {
  await unwrap(api.POST('/orders/{id}/confirm', at(order.id)));
  await refresh();
  scrollTo({ top: 0 });
}
</script>

<template>
  <StateMessage v-bind="standing">
    <NoticeBox v-if="order.dispute" class="said" tone="quiet">{{ t.objection }}{{ order.dispute }}</NoticeBox>
    <NoticeBox v-if="order.answer" class="said" tone="warning">{{ t.answer }}{{ order.answer }}</NoticeBox>
    <CollectorApproach v-if="order.state === 'accepted'" :key="order.collector?.id" :order />
    <VanButton v-if="order.payout_state === 'paid'" to="/wallet">{{ t.wallet }}</VanButton>
    <VanButton v-if="['cancelled', 'expired'].includes(order.state)" to="/pickups">{{ t.again }}</VanButton>
  </StateMessage>
  <section v-if="order.items.length > 0" class="card stack">
    <h2>{{ t.slip }}</h2>
    <WeighingSlip :items="order.items" :total-label="t.payout" />
    <template v-if="order.state === 'weighed'">
      <SubmitForm :label="t.confirm(formatMoney(order.payout ?? 0))" :act="confirm" />
      <SheetButton v-slot="{ close }" :label="t.dispute">
        <WeighingDispute :order :refresh @done="close" />
      </SheetButton>
      <p v-if="order.confirm_by" class="muted centred">
        {{ t.silence(formatMoment(order.confirm_by, order.shop.timezone)) }}
      </p>
    </template>
  </section>
  <RatingCard v-if="order.state === 'finished'" :order :refresh />
  <CollectorLine v-if="order.collector && order.state !== 'cancelled'" :collector="order.collector" />
  <section v-if="order.photos.length > 0" class="card stack">
    <h2>{{ t.photos }}</h2>
    <PhotoGrid :photos="order.photos" />
  </section>
</template>

<style scoped>
.said {
  text-align: left;
}
</style>
