<!-- One space: how it stands, what can be done with it, and a day of its bookings. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import { claimTimes, type TimelineSpace } from '../../admin/home/timeline';
import { describeManualPower, t } from '../../admin/home/timelineWording';
import { byId } from '../../admin/lists';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Status } from '../../admin/ui/tone';
import type { Schemas } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import { addDays, formatDay, today } from '../../shared/time';
import { present } from '../../staff/action';
import { blockItem, t as blockWords, useBlocks } from '../../staff/spaces/blocks';
import { spaceActions } from '../../staff/spaces/spaceActions';
import { useTimeline } from '../../staff/spaces/useTimeline';
import ActionButtons from '../ui/ActionButtons.vue';
import ItemCard from '../ui/ItemCard.vue';
import LoadState from '../ui/LoadState.vue';
import { claimHolder, claimStatus } from './spaceNow';

const props = defineProps<{ shop: Schemas['Shop']; spaceId: string }>();

const zone = computed(() => props.shop.timezone);
const daysAhead = ref(0);
const date = computed(() => addDays(today(zone.value), daysAhead.value));
const timeline = useTimeline(props.shop.id, date);
const space = computed(() => byId(timeline.data.value?.spaces ?? [], props.spaceId));
const { data: shopBlocks } = useBlocks(() => props.shop.id);
const blocks = computed(() => shopBlocks.value?.filter((block) => block.space_id === props.spaceId) ?? []);

function signals(space: TimelineSpace): Status[] {
  const manual = describeManualPower(space, zone.value);
  return present<Status>([
    space.dirty && { label: t.dirty, tone: 'warning' },
    space.power_on != null && {
      label: space.power_on ? t.powerOn : t.powerOff,
      tone: space.power_on ? 'good' : 'quiet',
    },
    manual && { label: manual, tone: 'warning' },
    space.lock_online === true && { label: t.lockOnline, tone: 'good' },
    space.lock_online === false && { label: t.lockOffline, tone: 'bad' },
  ]);
}
</script>

<template>
  <LoadState :load="timeline">
    <template v-if="space">
      <div v-if="signals(space).length > 0" class="row">
        <StatusTag v-for="signal in signals(space)" :key="signal.label" v-bind="signal" />
      </div>
      <ActionButtons :actions="spaceActions(space, shop, date)" />
    </template>
    <section class="card lines">
      <div>
        <div class="row">
          <h2 class="grow">{{ formatDay(date, zone) }}</h2>
          <button class="choice" :aria-label="t.previousDay" @click="daysAhead--">
            <LineIcon name="back" :size="16" />
          </button>
          <button class="choice" :aria-label="t.nextDay" @click="daysAhead++">
            <LineIcon name="forward" :size="16" />
          </button>
        </div>
      </div>
      <component
        :is="claim.booking ? RouterLink : 'div'"
        v-for="claim in space?.claims"
        :key="claim.start"
        :to="claim.booking ? `/orders/${claim.booking.order_id}` : undefined"
      >
        <p class="spread">
          <span class="strong figure">{{ claimTimes(claim, zone) }}</span>
          <span class="grow muted">{{ claimHolder(claim) }}</span>
          <StatusTag v-bind="claimStatus(claim)" />
        </p>
      </component>
      <p v-if="!space?.claims.length" class="muted">{{ t.bookings(0) }}</p>
    </section>
    <h2 v-if="blocks.length > 0">{{ blockWords.title }}</h2>
    <ItemCard v-for="block in blocks" :key="block.id" :item="{ ...blockItem(block), place: undefined }" />
  </LoadState>
</template>

<style scoped>
.choice {
  display: flex;
  padding: 10px 12px;
}
</style>
