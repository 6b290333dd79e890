<script setup lang="ts">
import { useRouter } from 'vue-router';
import { statusOf } from '../../guest/orders/status';
import WeighingSlip from '../../guest/pickups/WeighingSlip.vue';
import SheetButton from '../../guest/ui/SheetButton.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton } from '../../guest/ui/vant';
import { api, at, problemOf, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isPickup } from '../../shared/orders';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import HandBackForm from './HandBackForm.vue';
import HouseholdCard from './HouseholdCard.vue';
import PickupOutcome from './PickupOutcome.vue';
import ShiftNews from './ShiftNews.vue';
import { useFresh } from './useFresh';
import WeighingForm from './WeighingForm.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  {
    title: '回收单',
    gone: '这一单不在你手上',
    slip: '称重单',
    payout: '回收款',
    handBack: '退回这一单',
    home: '继续接单',
  },
  {
    title: 'Pickup',
    gone: 'This pickup is not with you',
    slip: 'Weighing slip',
    payout: 'Payout',
    handBack: 'Hand back',
    home: 'Back to offers',
  },
);

const router = useRouter();

/** Null once it is another's, so that its address does not stay on screen. */
const load = useFresh('assignment', async () => {
  try {
    const pickup = await unwrap(api.GET('/collector/pickups/{id}', at(id)));
    return isPickup(pickup) ? pickup : null;
  } catch (refusal) {
    if (problemOf(refusal)?.status === 404) return null;
    throw refusal;
  }
});
const { data: shown } = load;
</script>

<template>
  <PageFrame :title="t.title" parent="/collector">
    <template #status>
      <span v-if="shown" class="badge" :class="`tone-${statusOf(shown).tone}`">{{ statusOf(shown).text }}</span>
    </template>
    <ShiftNews />
    <LoadState v-slot="{ data: pickup }" :load>
      <StateMessage v-if="!pickup" icon="info" :title="t.gone" />
      <template v-else-if="pickup.state === 'accepted'">
        <HouseholdCard :pickup />
        <WeighingForm :pickup :refresh="load.reload" />
        <SheetButton :label="t.handBack"><HandBackForm :id :done="() => router.replace('/collector')" /></SheetButton>
      </template>
      <template v-else>
        <PickupOutcome :pickup />
        <section v-if="pickup.items.length > 0" class="card stack">
          <h2>{{ t.slip }}</h2>
          <WeighingSlip :items="pickup.items" :total-label="t.payout" />
        </section>
        <HouseholdCard v-if="pickup.address" :pickup />
      </template>
      <VanButton v-if="pickup?.state !== 'accepted'" type="primary" to="/collector" replace>{{ t.home }}</VanButton>
    </LoadState>
  </PageFrame>
</template>
