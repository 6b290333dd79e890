<script setup lang="ts">
import { useRouter } from 'vue-router';
import { formatDistance } from '../../guest/nearby/position';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { toast } from '../../guest/ui/toast';
import { VanButton } from '../../guest/ui/vant';
import { api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatCountdown } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import PhotoGrid from '../../guest/ui/PhotoGrid.vue';
import { describeRequest } from './pickupFacts';
import { useShift } from './shift';

defineProps<{ me: Schemas['CollectorDay'] }>();

const t = defineMessages(
  {
    offer: '新单',
    straight: (distance: string) => `直线 ${distance}`,
    byRoad: (distance: string) => `路程 ${distance}`,
    left: (time: string) => `还剩 ${time}`,
    accept: '接单',
    decline: '不接',
    waiting: '附近有新单时，会马上显示在这里。',
    full: '手上的单已满，完成一单后才能再接。',
  },
  {
    offer: 'Offer',
    straight: (distance) => `${distance} away`,
    byRoad: (distance) => `${distance} by road`,
    left: (time) => `${time} left`,
    accept: 'Accept',
    decline: 'Decline',
    waiting: 'Offers nearby will show here as they come.',
    full: 'Your hands are full. Weigh a pickup to take another.',
  },
);

const router = useRouter();
const { offers, duty } = useShift();

const answer = useAction(async (id: string, accepts: boolean) => {
  offers.claimed = accepts ? id : undefined;
  try {
    if (accepts) await unwrap(api.POST('/orders/{id}/accept', at(id)));
    else await unwrap(api.POST('/orders/{id}/decline', at(id)));
    if (accepts) await router.push(`/collector/pickups/${id}`);
  } catch (refusal) {
    // An offer that was taken leaves the list, so its card cannot say why.
    toast(messageOf(refusal));
  }
  await offers.reload();
});
</script>

<template>
  <article v-for="offer in offers.open" :key="offer.order_id" class="card stack" :aria-label="t.offer">
    <div>
      <div class="row">
        <h2 class="grow">{{ (offer.by_road ? t.byRoad : t.straight)(formatDistance(offer.distance_m)) }}</h2>
        <span class="badge figure tone-warning" role="timer">{{ t.left(formatCountdown(offer.expires_at)) }}</span>
      </div>
      <p>{{ describeRequest(offer, me.shop.timezone) }}</p>
    </div>
    <PhotoGrid v-if="offer.photos.length > 0" :photos="offer.photos" />
    <div class="answers">
      <VanButton @click="answer.run(offer.order_id, false)">{{ t.decline }}</VanButton>
      <VanButton
        type="primary"
        :loading="answer.busy.value && offers.claimed === offer.order_id"
        @click="answer.run(offer.order_id, true)"
      >
        {{ t.accept }}
      </VanButton>
    </div>
  </article>
  <NoticeBox v-if="duty.on && me.workload >= me.capacity" tone="quiet">{{ t.full }}</NoticeBox>
  <p v-else-if="duty.on && duty.signal === 'sent' && offers.open.length === 0 && !offers.error" class="muted centred">
    {{ t.waiting }}
  </p>
</template>

<style scoped>
article {
  box-shadow: inset 0 0 0 2px var(--green);
}

h2 {
  font-size: 20px;
}

.badge {
  font-size: 14px;
}

.answers {
  display: grid;
  grid-template-columns: 1fr 2fr;
  gap: 8px;
}
</style>
